#version 300 es
// Coloured light, or your picture, moves behind a pane of fluted glass.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;
uniform sampler2D picture; // = optional

uniform vec3 paper;  // = #f4f4f8 dark #06070e
uniform vec3 ink;    // = #78a4ff dark #1c4ce0
uniform vec3 accent; // = #ffa070 dark #bd4218
uniform float scale; // = 48 [12, 160]
uniform float speed; // = 1 [0, 4]

// preset reeded: paper = #f2f8f4 dark #040c0a; ink = #68d0b0 dark #08785c;
//     accent = #f0dc70 dark #1858b0; scale = 22
// preset orchid: paper = #faf4fa dark #0c050e; ink = #c090ff dark #7028d0;
//     accent = #ff90b0 dark #c81c60; scale = 80

out vec4 color;

// What lies behind the pane: two ribbons of light, and a lamp at the pointer.
vec3 behind(vec2 pixel, float t) {
    vec2 p = centered(pixel, size);
    float rise = p.y - 0.42 * p.x;
    float cool = bell((rise + 0.02 + 0.16 * wave(0.6 * p.x + 0.021 * t)) / 0.24);
    float warm = bell((rise + 0.3 + 0.13 * wave(0.75 * p.x - 0.027 * t + 0.1)) / 0.15);
    float lamp = pointer_presence * bell((p - centered(pointer, size)) / 0.15);
    vec3 lab = mix(to_oklab(paper), to_oklab(ink), 0.92 * cool);
    return mix(lab, to_oklab(accent), 0.92 * max(warm, lamp));
}

// The picture sways behind the pane, and the flutes flatten around the pointer.
vec3 picture_behind(float bend, float pitch, float t) {
    vec2 p = centered(gl_FragCoord.xy, size);
    float depth = 1.0 - pointer_presence * bell((p - centered(pointer, size)) / 0.2);
    float edge = bend * bend * bend;
    vec2 shift = vec2(0.3 * bend + 0.55 * edge + 0.3 * wave(0.04 * t), -0.22 * bend * edge);
    vec2 uv = mirrored((gl_FragCoord.xy + depth * pitch * shift) / size);
    float frost = blur_level(picture, depth * pitch * (0.03 + 0.1 * bend * edge), size);
    vec3 seen = over(textureLod(picture, uv, frost), paper);
    seen *= mix(vec3(1.0), 0.55 * ink, 0.4 * depth * smoothstep(0.0, 1.2, bend));
    return mix(seen, 0.75 + 0.25 * accent, 0.3 * depth * exp(-9.0 * (1.0 + bend)));
}

void main() {
    float pitch = max(scale * pixel_ratio, 2.0);
    // Each flute is a lens.
    float bend = 2.0 * sawtooth((gl_FragCoord.x - 0.5 * size.x) / pitch, 1.5 / pitch) - 1.0;
    if (is_given(picture)) {
        color = vec4(picture_behind(bend, pitch, time * speed), 1.0);
        return;
    }

    vec2 shift = pitch * vec2(1.6 * bend + 0.9 * bend * bend * bend, -0.7 * bend * bend);
    vec3 lab = behind(gl_FragCoord.xy + shift, time * speed);
    lab = mix(lab, to_oklab(ink), 0.07 * smoothstep(-0.4, 1.0, bend));
    lab = mix(lab, to_oklab(paper), 0.25 * smoothstep(0.3, 1.0, -bend));
    color = vec4(from_oklab(lab), 1.0);
}
