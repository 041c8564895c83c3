#version 300 es
// Four colours melt into one another, with a soft fold where they meet.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #ffe2bd dark #0b0a2a
uniform vec3 ink;    // = #9a88ff dark #4f35e0
uniform vec3 accent; // = #ff7fa6 dark #cc1f6a
uniform vec3 tint;   // = #a8d2ff dark #0c56c0
uniform float scale; // = 1 [0.5, 2]
uniform float speed; // = 1 [0, 4]

// preset citrus: paper = #fff8c8 dark #140c04; ink = #ffa850 dark #b04808;
//     accent = #ff8c90 dark #b81c48; tint = #b8ec90 dark #701478
// preset ocean: paper = #e0fff4 dark #021018; ink = #58b0ff dark #0c50d0;
//     accent = #48dcc8 dark #04786c; tint = #c0c0ff dark #342ca8

out vec4 color;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 from_pointer = p - centered(pointer, size);
    p = (p - 0.6 * pointer_presence * bell(from_pointer / 0.25) * from_pointer) / scale;

    // The two sides of the fold slip past each other.
    float side = p.y - 0.4 * p.x + 0.14 * wave(0.7 * p.x + 0.02 * t) + 0.1;
    float softness = 0.11 + 0.095 * wave(0.45 * p.x - 0.027 * t + 0.62);
    p += vec2(0.13, -0.13) * side * inversesqrt(side * side + softness * softness);
    p += 0.13 * wave(0.6 * p.yx + vec2(0.031, -0.023) * t + vec2(0.1, 0.45));
    p += 0.06 * wave(1.1 * p.yx + vec2(-0.017, 0.029) * t);

    // The colours sit at the corners of a square, which the bent plane sweeps back and forth.
    vec2 blend = vec2(swing(0.55 * p.x + 0.009 * t), swing(0.75 * p.y - 0.007 * t));
    vec3 low = mix(to_oklab(accent), to_oklab(ink), blend.x);
    vec3 high = mix(to_oklab(paper), to_oklab(tint), blend.x);
    color = vec4(from_oklab(mix(low, high, blend.y)), 1.0);
}
