#version 300 es
// Misty mountain ridges slide by under a low sun.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #f3eefa dark #090c24
uniform vec3 ink;    // = #7d8cc8 dark #05061a
uniform vec3 accent; // = #ffd6bd dark #96486e
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset pine: paper = #eef6f0 dark #04120f; ink = #649c90 dark #020806;
//     accent = #fff0c0 dark #40745c
// preset desert: paper = #fff0e0 dark #1a0a10; ink = #d08468 dark #0c0406;
//     accent = #ffd890 dark #ac4c24

out vec4 color;

const int RIDGES = 5;

// A skyline, from about -1 to 1. Half-straight slopes leave peaks where they meet.
float skyline(float x, float row) {
    float height = 0.0;
    float weight = 1.0;
    for (int i = 0; i < 5; i++) {
        float cell = floor(x);
        float slope = mix(x - cell, smoothstep(0.0, 1.0, x - cell), 0.5);
        float layer = mix(random(vec2(cell, row)), random(vec2(cell + 1.0, row)), slope);
        height += weight * (layer - 0.5);
        x = 2.3 * x + 5.0;
        weight *= 0.42;
    }
    return height;
}

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 corner = centered(size, size);
    float pixel = inversesqrt(size.x * size.y);
    float pan = 0.012 * t + 0.04 * pointer_presence * centered(pointer, size).x;

    vec3 glow = to_oklab(accent);
    vec3 rock = to_oklab(ink);
    vec2 from_sun = p - corner * vec2(0.45, -0.1);
    vec3 lab = mix(to_oklab(paper), glow, bell(from_sun / vec2(1.3, 0.8 * corner.y)));
    vec3 mist = mix(to_oklab(paper), rock, 0.15);
    mist = mix(mist, glow, 0.85 * bell(from_sun / vec2(0.9, 1.3 * corner.y)));

    for (int i = 0; i < RIDGES; i++) {
        float near = float(i + 1) / float(RIDGES);
        float x = (p.x + pan * near * near) * (6.0 - 3.2 * near) / scale;
        float rise = p.y - corner.y * (0.05 - 0.82 * near);
        float gap = rise - scale * (0.1 + 0.06 * near) * skyline(x, float(i));
        // Mist lies in the valleys.
        float clarity = (0.15 + 0.85 * near) * (0.4 + 0.6 * smoothstep(-0.16, 0.05, rise));
        lab = mix(lab, mix(mist, rock, clarity), inside(gap, 2.0 * pixel));
    }
    color = vec4(from_oklab(lab), 1.0);
}
