// Reading the page's shape.
#include <scrim/shape.glsl>

// The distance to the shape's edge, negative inside, from a place in CSS pixels on a canvas of that
// size.
float shape_gap(sampler2D shape, vec2 place, vec2 canvas) {
    return textureLod(shape, place / canvas, 0.0).r;
}

// The slope of that distance, and its mean, over a ring around the place. The distance has a crease
// down the middle of each stroke and of each space between two; a ring smooths it away.
vec3 shape_around(sampler2D shape, vec2 place, vec2 canvas, float radius) {
    const int TAPS = 8;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 way = rotation((float(i) + 0.5) / float(TAPS))[0];
        sum += vec3(2.0 * way / radius, 1.0) * shape_gap(shape, place + radius * way, canvas);
    }
    return sum / float(TAPS);
}
