// Cells around points that wander about a grid, one to a square.
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

// Where the point of a square is after `turns` of its orbit.
vec2 cell_point(vec2 square, float turns) {
    vec4 luck = random4(square);
    // Rows lean opposite ways, so that cells tend to six sides rather than four.
    vec2 home = vec2(0.3 + 0.8 * fract(square.y / 2.0), 0.5);
    return square + home + vec2(0.3, 0.45) * (luck.xy - 0.5) + 0.15 * wave(luck.zw + fract(turns));
}

// 0 deep inside a cell, 1/2 on a wall and 2/3 where three walls meet. More `sharpness`, up to 40,
// gives thinner walls.
float cell_walls(vec2 p, float turns, float sharpness) {
    float strongest = 0.0;
    float total = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float pull = exp(-sharpness * distance(p, cell_point(floor(p) + vec2(x, y), turns)));
            strongest = max(strongest, pull);
            total += pull;
        }
    }
    return 1.0 - strongest / total;
}
