#version 300 es
// Glossy paint folds over itself, like marbling.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;   // = #f2fbff dark #030814
uniform vec3 ink;     // = #5fb0ff dark #1545e0
uniform vec3 accent;  // = #7ff0d0 dark #007c80
uniform float scale;  // = 1 [0.4, 3]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset syrup: paper = #fff6ea dark #100604; ink = #ff8c60 dark #b82c18;
//     accent = #ffd470 dark #9c5c04
// preset iris: paper = #fbf6ff dark #090412; ink = #a890ff dark #5828e0;
//     accent = #ffa8d8 dark #b82884; amount = 0.8; scale = 1.4

out vec4 color;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 from_pointer = p - centered(pointer, size);
    p += (rotation(0.2 * pointer_presence * bell(from_pointer / 0.2)) - mat2(1.0)) * from_pointer;
    p /= scale;

    // Shears that are each finer than the last draw straight stripes out into folds.
    float pitch = 0.7;
    for (float fold = 0.0; fold < 4.0; fold++) {
        float pull = (0.08 + 0.22 * amount) / pitch / (1.0 + 0.55 * fold);
        p.x += pull * wave(pitch * p.y + 0.012 * t + 0.37 * fold + 0.1);
        p.y += pull * wave(pitch * p.x - 0.009 * t + 0.61 * fold + 0.3);
        p = ASKEW * p;
        pitch *= 1.4;
    }

    // Broad and fine stripes take turns.
    float stripe = 3.3 * p.x + 0.42 * wave(1.1 * p.x + 0.2) + 0.015 * t;
    float across = sawtooth(stripe, 1.5 * fwidth(stripe));
    float body = across * (0.3 + 0.7 * across);
    float gloss = bell((across - 0.84) / 0.07) * swing(1.3 * p.y + 0.02 * t);

    vec3 light = to_oklab(accent);
    float mixed = swing(0.23 * (stripe - across) + 0.5 * p.y);
    vec3 lab = mix(to_oklab(paper), mix(to_oklab(ink), light, mixed * mixed), 0.08 + 0.92 * body);
    color = vec4(from_oklab(mix(lab, light, 0.75 * gloss)), 1.0);
}
