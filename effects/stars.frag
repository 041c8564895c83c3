#version 300 es
// Stars drift past a faint galaxy, the near ones faster than the far.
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

uniform vec3 paper;   // = #f4f1fb dark #020209
uniform vec3 ink;     // = #c9c2f7 dark #271a5c
uniform vec3 accent;  // = #8478e0 dark #696d8b
uniform vec3 tint;    // = #ffd9c9 dark #083a50
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset nebula: paper = #fdf2f8 dark #06020a; ink = #f4b8dc dark #541448;
//     accent = #d070b0 dark #7c6880; tint = #c0dcff dark #142c6c; amount = 0.8
// preset clear: paper = #f6f8fc dark #010204; ink = #d8e2f4 dark #0c1428;
//     accent = #7890c8 dark #666e80; tint = #e8eef8 dark #081420; amount = 0.3

out vec4 color;

const int LAYERS = 4;

// The light of a sheet with up to one star in each square of side `pitch`. `p` is in CSS pixels.
float sheet(vec2 p, float pitch, float radius, float share, float t) {
    vec2 square = floor(p / pitch);
    vec4 luck = random4(square);
    vec2 offset = abs(p - (square + 0.2 + 0.6 * luck.xy) * pitch);
    offset /= radius * (0.6 + 0.6 * luck.w);

    float spikes = exp(-0.3 * max(offset.x, offset.y) - 2.6 * min(offset.x, offset.y));
    float flare = (0.9 * spikes + 0.25 * exp(-0.3 * length(offset))) * smoothstep(1.0, 2.0, radius);
    float fade = 1.0 - smoothstep(0.1, 0.2, length(offset) * radius / pitch);
    float twinkle = 0.8 + 0.2 * wave(luck.x * 7.0 + (0.1 + 0.2 * luck.y) * t);
    return (1.5 * bell(offset) + flare * fade) * twinkle * smoothstep(0.0, 0.2, share - luck.z);
}

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    float dust = layered_noise(3.0 * p + vec2(0.012 * t, 5.0), 4);
    float galaxy = bell((p.y - 0.5 * p.x + 0.5 * (dust - 0.5)) / 0.27);
    vec3 gas = mix(to_oklab(ink), to_oklab(tint), smoothstep(-0.3, 0.7, p.x + 1.5 * (dust - 0.5)));
    vec3 sky = mix(to_oklab(paper), gas, galaxy * smoothstep(0.1, 0.8, dust));

    vec2 place = gl_FragCoord.xy / (pixel_ratio * scale);
    vec2 parallax = 0.012 * pointer_presence * (pointer - 0.5 * size) / pixel_ratio;
    vec2 drift = vec2(1.2, 0.3) * t + parallax;
    float light = 0.0;
    float pitch = 190.0;
    mat2 turn = mat2(1.0);
    for (int i = LAYERS - 1; i >= 0; i--) {
        float near = float(i);
        float share = amount * (0.4 + 0.35 * near + 0.7 * galaxy);
        vec2 moved = turn * (place + (1.0 + near) * drift);
        light += (0.5 + 0.2 * near) * sheet(moved, pitch, 0.7 + 0.17 * near * near, share, t);
        pitch /= 2.6;
        turn *= ASKEW;
    }
    color = vec4(from_oklab(mix(sky, to_oklab(accent), min(light, 1.0))), 1.0);
}
