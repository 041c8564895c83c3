#version 300 es
// Your picture, typed out in the characters of a terminal.
precision highp float;
precision highp int;

#include <scrim/picture.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;
uniform sampler2D picture;

uniform vec3 paper;   // = #faf8f2 dark #06080c
uniform vec3 ink;     // = #8c9cf0 dark #1a7a5c
uniform vec3 accent;  // = #f09c8c dark #3c64c8
uniform float scale;  // = 11 [7, 40]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 1 [0, 1]; how much of the picture's own colour the characters take

// preset terminal: paper = #f2faf0 dark #020804; ink = #48b068 dark #0c7830;
//     accent = #90d098 dark #086030; amount = 0
// preset amber: paper = #fff8e8 dark #0a0602; ink = #e09030 dark #9c5c00;
//     accent = #f0c070 dark #703800; amount = 0; scale = 16

out vec4 color;

// From light to heavy: space . : - + = x % # @. Each has six rows of five bits, the top row first.
const int GLYPH_COUNT = 10;
const uint GLYPHS[GLYPH_COUNT] = uint[](
    0x00000000u, 0x00000004u, 0x00400080u, 0x00003800u, 0x00427c84u,
    0x000f83e0u, 0x01151151u, 0x33a22263u, 0x15f52beau, 0x1d1bde0fu);

float glyph_dot(uint glyph, ivec2 at) {
    bool is_within = at.x >= 0 && at.x < 5 && at.y >= 0 && at.y < 6;
    return is_within ? float(glyph >> uint(5 * at.y + 4 - at.x) & 1u) : 0.0;
}

// Blends four dots, over one pixel, so that any size looks even.
float glyph_cover(uint glyph, vec2 dots, float pixels_in_dot) {
    ivec2 at = ivec2(floor(dots));
    vec2 t = clamp((fract(dots) - 0.5) * pixels_in_dot + 0.5, 0.0, 1.0);
    return mix(mix(glyph_dot(glyph, at), glyph_dot(glyph, at + ivec2(1, 0)), t.x),
               mix(glyph_dot(glyph, at + ivec2(0, 1)), glyph_dot(glyph, at + 1), t.x), t.y);
}

void main() {
    float t = time * speed;
    vec2 pitch = max(round(scale * pixel_ratio * vec2(0.75, 1.0)), 3.0);
    vec2 cell = floor(gl_FragCoord.xy / pitch);
    vec2 middle = (cell + 0.5) * pitch;
    vec2 p = centered(middle, size);
    float level = blur_level(picture, 0.6 * pitch.x, size);
    vec3 seen = picture_or_bands(picture, middle / size, level, paper, ink, accent);

    // Characters flicker between neighbours of like weight, and more so near the pointer.
    float touch = pointer_presence * bell((p - centered(pointer, size)) / 0.14);
    float tone = smoothstep(0.0, 0.9, luma(density(vec4(seen, 1.0), paper)));
    float unrest = (0.06 + 0.4 * touch) * wave(random(cell) + 0.2 * t);
    int weight = clamp(int((0.1 + 0.85 * tone + unrest) * float(GLYPH_COUNT)), 0, GLYPH_COUNT - 1);
    vec2 dots = (gl_FragCoord.xy / pitch - cell) * vec2(6.0, 8.0) - vec2(0.5, 1.5);
    float cover = glyph_cover(GLYPHS[weight], dots, pitch.y / 8.0);

    // The character's weight carries the tone, so its colour can be stronger than the picture's.
    vec3 own = clamp(mix(vec3(luma(seen)), seen, 1.5), 0.0, 1.0);
    vec3 typed = mix(mix(accent, ink, tone), own, amount);
    typed = is_given(picture) ? overprint(typed, typed, paper) : typed;
    color = vec4(mix(mix(paper, own, amount * (0.1 + 0.35 * tone)), typed, cover), 1.0);
}
