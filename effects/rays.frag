#version 300 es
// Shafts of light fall through haze and lean towards the pointer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #9cc0ee dark #04060f
uniform vec3 ink;    // = #e2ebf6 dark #1b3480
uniform vec3 accent; // = #fffbee dark #4c6bb8
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset golden: paper = #f0c088 dark #0c0602; ink = #fbe8c8 dark #60300c;
//     accent = #fffdf0 dark #a06020
// preset forest: paper = #98ccb0 dark #020a06; ink = #dcf0d8 dark #0c4430;
//     accent = #fffff0 dark #3c7850

out vec4 color;

void main() {
    float t = time * speed;
    vec2 sun = centered(size * vec2(0.72, 1.0), size) + vec2(0.0, 0.22);
    vec2 offset = centered(gl_FragCoord.xy, size) - sun;
    float reach = length(offset) / (sun.y + 0.55);
    // The sun is above the canvas, so the angle never wraps.
    float angle = atan(offset.x, -offset.y);

    float fan = angle / scale;
    float shafts = 0.5 * value_noise(vec2(5.0 * fan + 0.06 * t, 0.11 * t)) +
                   0.33 * value_noise(vec2(13.0 * fan - 0.13 * t, 0.17 * t + 4.0)) +
                   0.17 * value_noise(vec2(34.0 * fan + 0.1 * t, 0.23 * t + 9.0));
    float haze = value_noise(2.5 * offset + vec2(0.05, 0.03) * t);

    vec2 target = centered(pointer, size) - sun;
    float aim = mix(-0.35, atan(target.x, max(-target.y, 0.1)), 0.6 * pointer_presence);
    float beam = smoothstep(0.15, 0.95, shafts) * bell((angle - aim) / 0.95) * (0.8 + 0.4 * haze);
    float light = (2.8 * beam + 0.3) * exp(-2.3 * reach) + 1.3 * bell(reach / 0.3);

    vec3 lab = ramp(to_oklab(paper), to_oklab(ink), to_oklab(accent), 1.0 - exp(-1.5 * light));
    color = vec4(from_oklab(lab), 1.0);
}
