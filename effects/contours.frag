#version 300 es
// The lines of a map trace hills that rise and sink, and one follows the pointer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;   // = #f7f4ea dark #0a1214
uniform vec3 ink;     // = #6c9c8c dark #2c7468
uniform vec3 accent;  // = #dd8a55 dark #96602a
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset chart: paper = #f0f7fc dark #06101e; ink = #68a0d0 dark #2464a8;
//     accent = #f08c84 dark #a84448; amount = 0.8
// preset graphite: paper = #fafafa dark #0c0c0d; ink = #b0b0b4 dark #48484e;
//     accent = #8c8c92 dark #6c6c72; scale = 1.6

out vec4 color;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    float hill = pointer_presence * bell((p - centered(pointer, size)) / 0.16);
    p = p / scale + vec2(3.0, 1.0);
    float height = flowing_noise(2.1 * p, 0.018 * t) + 0.13 * gradient_noise(5.3 * p + 0.01 * t);
    height += 0.25 * hill;

    // Dividing by the slope turns a difference in height into pixels, so every line is as wide.
    float level = height * (10.0 + 56.0 * amount);
    float nearest = floor(level + 0.5);
    float pixels = abs(level - nearest) / max(length(vec2(dFdx(level), dFdy(level))), 1e-5);
    // As on a map, every fifth line is heavier.
    float heavy = step(fract(nearest / 5.0 + 0.1), 0.2);
    float line = inside(pixels - (0.45 + 0.35 * heavy) * pixel_ratio, 1.6);

    vec3 hue = mix(to_oklab(ink), to_oklab(accent), smoothstep(-0.05, 0.22, height));
    float wash = 0.2 * smoothstep(0.0, 0.45, abs(height));
    color = vec4(from_oklab(mix(to_oklab(paper), hue, mix(wash, 0.55 + 0.45 * heavy, line))), 1.0);
}
