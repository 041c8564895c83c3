#version 300 es
// Ribbons of colour wind into a slow whirlpool.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;   // = #fff3e8 dark #0a0618
uniform vec3 ink;     // = #ff7f78 dark #c81e58
uniform vec3 accent;  // = #a394ff dark #4628d8
uniform float scale;  // = 1 [0.4, 3]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset shell: paper = #f4fbfa dark #030e12; ink = #58d0c0 dark #087870;
//     accent = #78a8ff dark #1c50c8; amount = 0.9
// preset sunburst: paper = #fff8e0 dark #140804; ink = #ffb030 dark #a05400;
//     accent = #ff8878 dark #bc2430; amount = 0.1

out vec4 color;

const float RIBBONS = 7.0;

void main() {
    float t = time * speed;
    vec2 eye = mix(centered(size * vec2(0.7, 0.36), size), centered(pointer, size),
                   0.25 * pointer_presence);
    vec2 p = (centered(gl_FragCoord.xy, size) - eye) / scale;
    float reach = length(p) + 1e-4;
    p += 0.11 * reach * wave(0.8 * p.yx + vec2(0.023, -0.019) * t);

    float turns = atan(p.y, p.x + 1e-6) / TAU + 0.9 * amount * log(reach + 0.02) + 0.012 * t;
    float phase = RIBBONS * turns + 0.45 * wave(2.0 * turns - 0.6 * reach + 0.03 * t);

    // Each ribbon lies over the next.
    float pixels = reach * scale * sqrt(size.x * size.y);
    float across = sawtooth(phase, (2.0 + 6.0 * amount) / pixels);
    float ribbon = (phase - across) / RIBBONS;

    float warmth = swing(ribbon + 0.55 * reach + 0.2 * across - 0.02 * t);
    vec3 hue = mix(to_oklab(accent), to_oklab(ink), warmth);
    float body = 0.1 + 0.9 * across * (0.35 + 0.65 * across);
    body *= smoothstep(-0.02, 0.16, reach) * (1.0 - 0.6 * smoothstep(0.4, 1.3, reach));
    color = vec4(from_oklab(mix(to_oklab(paper), hue, body)), 1.0);
}
