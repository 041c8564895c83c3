#version 300 es
// Rounded cells jostle like pebbles of sea glass, and glow near the pointer.
precision highp float;
precision highp int;

#include <scrim/cells.glsl>
#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #f6faf6 dark #050d10
uniform vec3 ink;    // = #55c9aa dark #0a7868
uniform vec3 accent; // = #7aa8f5 dark #2a4fb8
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset amber: paper = #fffaf0 dark #100804; ink = #f8b850 dark #985808;
//     accent = #f88c78 dark #a82c30
// preset lilac: paper = #faf7ff dark #09060f; ink = #b098f8 dark #6038c8;
//     accent = #f8a0d0 dark #a02880; scale = 0.6

out vec4 color;

const float ROUNDING = 17.0;

void main() {
    float t = time * speed;
    float zoom = 6.0 / scale;
    mat2 slant = rotation(0.06);
    vec2 p = zoom * slant * centered(gl_FragCoord.xy, size);

    vec2 points[9];
    vec2 own = p + 9.0;
    for (int i = 0; i < 9; i++) {
        points[i] = cell_point(floor(p) + vec2(i % 3 - 1, i / 3 - 1), 0.035 * t);
        own = distance(p, points[i]) < distance(p, own) ? points[i] : own;
    }

    // A soft minimum of the distances to the walls rounds the corners.
    float closeness = 1e-9;
    for (int i = 0; i < 9; i++) {
        vec2 across = points[i] - own;
        float apart = length(across);
        float wall = dot(0.5 * (points[i] + own) - p, across) / max(apart, 0.01);
        closeness += step(0.01, apart) * exp(-ROUNDING * wall);
    }
    float depth = -log(closeness) / ROUNDING - 0.022;
    float body = inside(-depth, 1.5 * zoom * inversesqrt(size.x * size.y));

    vec2 home = own * slant / zoom;
    float tide = swing(0.42 * home.x - 0.35 * home.y + 0.1 * wave(1.3 * home.y) - 0.02 * t);
    float touch = pointer_presence * bell((home - centered(pointer, size)) / 0.18);
    float glow = 0.22 + 0.78 * max(tide * tide, touch);
    float glass = 0.65 + 0.5 * dot(p - own, vec2(0.5, -0.9)) + 0.3 * exp(-16.0 * max(depth, 0.0));

    float blend = swing(0.5 * home.y + 0.3 * home.x + 0.5 + 0.01 * t);
    vec3 hue = mix(to_oklab(ink), to_oklab(accent), blend);
    color = vec4(from_oklab(mix(to_oklab(paper), hue, body * glow * clamp(glass, 0.0, 1.0))), 1.0);
}
