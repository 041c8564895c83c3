#version 300 es
// A ribbon of fine threads twists across the page and parts at the pointer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;   // = #fcfbff dark #07060f
uniform vec3 ink;     // = #8a7cff dark #5a48f0
uniform vec3 accent;  // = #ff7f9f dark #c02c70
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset current: paper = #f8fdff dark #030a10; ink = #38b0e8 dark #0868c0;
//     accent = #40d0a8 dark #087c60; amount = 0.9
// preset brass: paper = #fffcf6 dark #0c0904; ink = #d8a040 dark #8c6410;
//     accent = #f08860 dark #ac4418; amount = 0.25

out vec4 color;

const int RIBBONS = 3;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 from_pointer = p - centered(pointer, size);
    p -= 0.55 * pointer_presence * bell(from_pointer / 0.17) * from_pointer;
    p = rotation(-0.035 * size.y / size.x - 0.025) * p / scale;

    vec3 cool = to_oklab(ink);
    vec3 warm = to_oklab(accent);
    vec3 lab = to_oklab(paper);
    for (int i = 0; i < RIBBONS; i++) {
        float ribbon = float(i);
        float middle = -0.08 + 0.12 * wave(0.55 * p.x - 0.019 * t + 0.13 * ribbon) +
                       0.045 * wave(0.93 * p.x + 0.014 * t + 0.36 * ribbon);
        float width = 0.115 + 0.09 * wave(0.62 * p.x + 0.023 * t + 0.3 * ribbon + 0.1);
        // From -1 to 1 over the ribbon.
        float across = (p.y - middle) / width;

        float thread = across * (4.0 + 14.0 * amount);
        float crowding = max(length(vec2(dFdx(thread), dFdy(thread))), 1e-4);
        float line = inside(abs(fract(thread) - 0.5) / crowding - 0.5 * pixel_ratio, 1.6);
        // Threads too close to tell apart become their average, which keeps moiré away.
        line = mix(line, min(crowding * pixel_ratio, 1.0), smoothstep(0.25, 0.5, crowding));

        float fade = 1.0 - smoothstep(0.3, 1.15, abs(across));
        vec3 hue = mix(cool, warm, swing(0.4 * p.x + 0.1 * across + 0.17 * ribbon - 0.01 * t));
        lab = mix(lab, hue, 0.85 * line * fade + 0.09 * bell(0.6 * across));
    }
    color = vec4(from_oklab(lab), 1.0);
}
