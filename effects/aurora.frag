#version 300 es
// Curtains of northern light ripple across the sky.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;

uniform vec3 paper;  // = #f5f7ff dark #030714
uniform vec3 ink;    // = #4fdcb4 dark #007c52
uniform vec3 accent; // = #b79bff dark #8030d0
uniform vec3 tint;   // = #7cc4ff dark #0a62a8
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset ember: paper = #fff7f0 dark #0c0408; ink = #ffb066 dark #b04a08;
//     accent = #ff8fb8 dark #b01860; tint = #ffd98a dark #7a2890
// preset glacier: paper = #f4faff dark #020812; ink = #6cd0f0 dark #0070a0;
//     accent = #9aa8ff dark #3c44d8; tint = #b0f0e0 dark #0a6070

out vec4 color;

const int CURTAINS = 3;

void main() {
    float t = time * speed;
    float y = gl_FragCoord.y / size.y;
    // Rays lean together towards a point high overhead.
    float x = centered(gl_FragCoord.xy, size).x / scale / (1.12 - 0.24 * y) - 0.08 * y;

    vec3 low = to_oklab(ink);
    vec3 high = to_oklab(accent);
    vec3 lab = mix(to_oklab(paper), to_oklab(tint), 0.3 * (1.0 - y) * (1.0 - y));
    for (int i = 0; i < CURTAINS; i++) {
        float near = float(i);
        float ripple = wave((2.6 - 0.5 * near) * x - 0.035 * t + 0.43 * near);
        // The cloth bunches up where it turns away from us.
        float along = x + 0.035 * ripple + 3.1 * near;
        float hem = 0.16 + 0.17 * near + (0.2 * near - 0.08) * x * scale +
                    (0.04 + 0.035 * near) * wave(0.95 * along + 0.016 * t + 0.25);

        float rays = 0.6 * value_noise(vec2(13.0 * along + 0.2 * t, 0.17 * t)) +
                     0.4 * value_noise(vec2(52.0 * along - 0.4 * t, 0.3 * t));
        float rise = (y - hem + 0.008 * rays) / ((0.1 + 0.05 * near) * (0.55 + 1.3 * rays));
        float glow = smoothstep(-0.32, 0.2, rise) * bell(0.62 * rise);
        float haze = bell((y - hem - 0.06) / 0.22);
        float presence = smoothstep(-1.1, 0.5, wave(0.5 * x - 0.011 * t + 0.42 - 0.14 * near));

        vec3 hue = mix(mix(to_oklab(tint), low, 0.5 * near), high, smoothstep(0.25, 1.6, rise));
        lab = mix(lab, hue, presence * (0.2 * haze + glow * (0.5 + 0.3 * rays)));
    }
    color = vec4(from_oklab(lab), 1.0);
}
