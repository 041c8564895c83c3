#version 300 es
// Two inks flow through the dotted screens of a printing press.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;  // = #fdf6e8 dark #0f0d1a
uniform vec3 ink;    // = #ff8a8a dark #b8285a
uniform vec3 accent; // = #66c2e8 dark #1c55b8
uniform float scale; // = 11 [4, 40]
uniform float speed; // = 1 [0, 4]

out vec4 color;

// How much ink a plate carries at a pixel, from 0 to 1.
float plate(vec2 pixel, float phase, float t) {
    vec2 p = centered(pixel, size);
    p += 0.16 * wave(0.7 * p.yx + vec2(0.021, -0.017) * t + 0.3 * phase);
    float tone = swing(0.3 * p.x - 0.62 * p.y + 0.014 * t + phase);
    float touch = pointer_presence * bell((centered(pixel, size) - centered(pointer, size)) / 0.16);
    return mix(tone * tone, 1.0 - tone, touch);
}

// Whether this pixel is inked by a plate whose screen is turned by `angle`.
float screen(float angle, float phase, float t) {
    float pitch = max(scale * pixel_ratio, 1.0);
    mat2 turn = rotation(angle);
    vec2 middle = (floor(turn * gl_FragCoord.xy / pitch) + 0.5) * pitch * turn;
    float radius = 0.47 * pitch * plate(middle, phase, t);
    return inside(distance(gl_FragCoord.xy, middle) - radius, 1.5) * min(radius, 1.0);
}

void main() {
    float t = time * speed;
    vec3 first = to_oklab(ink);
    vec3 second = to_oklab(accent);
    vec3 lab = mix(to_oklab(paper), second, 0.2 * plate(gl_FragCoord.xy, 0.56, t));
    lab = mix(lab, first, 0.2 * plate(gl_FragCoord.xy, 0.94, t));
    lab = mix(lab, second, screen(0.042, 0.56, t));
    lab = mix(lab, first, 0.9 * screen(0.125, 0.94, t));
    color = vec4(from_oklab(lab), 1.0);
}
