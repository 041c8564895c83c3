#version 300 es
// A banded planet, or your picture, in the ordered dither of an early computer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;
uniform sampler2D picture; // = optional

uniform vec3 paper;  // = #f3f1e9 dark #090b10
uniform vec3 ink;    // = #b9c3f2 dark #1d2a70
uniform vec3 accent; // = #7486f0 dark #4660e0
uniform float scale; // = 3 [1, 12]
uniform float speed; // = 1 [0, 4]

// preset handheld: paper = #e4f0c4 dark #081408; ink = #b0cc80 dark #1c4424;
//     accent = #74a058 dark #3c7838; scale = 4
// preset newsprint: paper = #f6f4ee dark #0a0a0a; ink = #c8c6c0 dark #303030;
//     accent = #94928e dark #686868; scale = 2

out vec4 color;

// Bayer's 8x8 pattern of thresholds, from 0 to 1.
float threshold(vec2 cell) {
    uvec2 bits = uvec2(cell);
    uint rank = 0u;
    for (int i = 0; i < 3; i++) {
        rank = rank << 2 | ((bits.x ^ bits.y) & 1u) << 1 | bits.y & 1u;
        bits >>= 1;
    }
    return (float(rank) + 0.5) / 64.0;
}

// The tone at `p`, where the planet has a radius of 1.
float planet(vec2 p, vec3 sun, float t) {
    float reach = length(p);
    if (reach > 1.0) {
        return 0.4 * exp(4.5 * (1.0 - reach)) * smoothstep(-1.2, 1.0, dot(p, sun.xy) / reach);
    }
    vec3 normal = vec3(p, sqrt(max(1.0 - reach * reach, 0.0)));
    vec2 map = rotation(0.05) * p / (1.0 + 0.6 * normal.z);
    float storms = 1.2 * gradient_noise(3.0 * map + 0.05 * t);
    float weather = gradient_noise(vec2(1.3, 8.0) * map + vec2(0.03 * t, storms));
    float day = smoothstep(-0.25, 1.05, dot(normal, sun));
    return day * (0.92 + 0.55 * weather);
}

// The picture takes a fourth, deeper tone. A slow swell passes over it, and the pointer is a lamp.
vec3 dithered_picture(vec2 cell, float pitch, float t) {
    vec2 pixel = (cell + 0.5) * pitch;
    vec2 p = centered(pixel, size);
    vec4 seen = textureLod(picture, pixel / size, blur_level(picture, pitch, size));
    float tone = smoothstep(0.0, 0.95, luma(density(seen, paper)));
    tone *= 1.0 + 0.06 * wave(0.7 * p.x - 0.5 * p.y - 0.06 * t);
    tone *= 1.0 - 0.4 * pointer_presence * bell((p - centered(pointer, size)) / 0.16);
    float level = floor(3.0 * tone + threshold(cell));
    vec3 deep = overprint(accent, overprint(accent, accent, paper), paper);
    return level < 1.0 ? paper : level < 2.0 ? ink : level < 3.0 ? accent : deep;
}

void main() {
    float t = time * speed;
    float pitch = max(round(scale * pixel_ratio), 1.0);
    vec2 cell = floor(gl_FragCoord.xy / pitch);
    if (is_given(picture)) {
        color = vec4(dithered_picture(cell, pitch, t), 1.0);
        return;
    }

    vec2 home = centered(size * vec2(0.76, 0.16), size);
    vec2 p = (centered((cell + 0.5) * pitch, size) - home) / 0.48;

    vec2 towards = vec2(-0.6, 0.6) + 0.15 * wave(vec2(0.02, 0.013) * t);
    towards = mix(towards, centered(pointer, size) - home, 0.7 * pointer_presence);
    float tone = planet(p, normalize(vec3(towards, 0.25)), t);
    float level = floor(2.0 * tone + threshold(cell));
    color = vec4(level < 1.0 ? paper : level < 2.0 ? ink : accent, 1.0);
}
