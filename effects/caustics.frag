#version 300 es
// Sunlight dances on the floor of a shallow pool.
precision highp float;
precision highp int;

#include <scrim/cells.glsl>
#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #9fe6e0 dark #043648
uniform vec3 ink;    // = #55b8e0 dark #020e24
uniform vec3 accent; // = #fffef4 dark #1a7c88
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset lagoon: paper = #c8f0d0 dark #06382c; ink = #58c8b0 dark #021410;
//     accent = #fffff0 dark #2c7c50
// preset dusk: paper = #ffd4c4 dark #38143c; ink = #b8a0e8 dark #0c0824;
//     accent = #fffaf0 dark #a8486c; scale = 1.6

out vec4 color;

void main() {
    float t = time * speed;
    vec2 uv = gl_FragCoord.xy / size;
    vec2 p = centered(gl_FragCoord.xy, size);
    float away = distance(p, centered(pointer, size));
    p += 0.006 * pointer_presence * bell(away / 0.22) * wave(14.0 * away - 0.6 * t);

    // The floor recedes towards the top, and the surface bends every straight wall.
    p *= vec2(4.2, 5.6) / scale / (1.15 - 0.3 * uv.y);
    p += 0.2 * wave(0.27 * p.yx + 0.11 * p + vec2(0.05, -0.04) * t);
    p += 0.075 * wave(0.71 * p.yx - 0.23 * p + vec2(-0.09, 0.11) * t);

    float near = cell_walls(p, 0.06 * t, 11.0);
    float far = cell_walls(rotation(0.1) * p * 1.6 + 9.0, -0.08 * t, 7.0);
    float focus = near * (9.0 * near * near + 0.5) * (0.45 + far) + 1.3 * far * far * far;
    float light = 1.0 - exp(-focus);

    float shallows = smoothstep(-0.2, 1.2, 0.65 * uv.y + 0.45 * uv.x);
    vec3 water = mix(to_oklab(ink), to_oklab(paper), shallows);
    color = vec4(from_oklab(mix(water, to_oklab(accent), light * (0.35 + 0.65 * shallows))), 1.0);
}
