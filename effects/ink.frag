#version 300 es
// Brushes leave trails of wet ink, until the pointer takes over.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform sampler2D stain; // = ink/stain.frag

uniform vec3 paper;   // = #faf6ec dark #0a0a10
uniform vec3 ink;     // = #6488e0 dark #2c58d8
uniform vec3 accent;  // = #f8745c dark #c4341c
uniform float scale;  // = 1 [0.4, 2.5]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]; how long the ink lasts

// preset sumi: paper = #f6f2e8 dark #0c0c0c; ink = #8c8c90 dark #68686c;
//     accent = #f87860 dark #b83018
// preset lagoon: paper = #f4fbfb dark #040c10; ink = #40b8b8 dark #08747c;
//     accent = #c890f8 dark #7c34c8; scale = 1.6

out vec4 color;

// A wash ends where the ink runs out, and the pigment pools along that edge.
float wash(float past_edge) {
    return smoothstep(0.0, 0.012, past_edge) * (0.55 + 0.45 * exp(-22.0 * max(past_edge, 0.0)));
}

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 found = texture(stain, gl_FragCoord.xy / size).xy;
    float fibres = layered_noise(42.0 * p, 3) - 0.5;
    float wet = sqrt(found.x + found.y) * (1.0 + 0.2 * fibres);
    float cover = 0.16 * wash(wet - 0.17) + 0.92 * smoothstep(0.08, 0.9, wet);

    float warmth = smoothstep(0.2, 0.8, found.y / (found.x + found.y + 1e-5));
    vec3 hue = mix(to_oklab(ink), to_oklab(accent), warmth);
    color = vec4(from_oklab(mix(to_oklab(paper), hue, min(cover, 1.0))), 1.0);
}
