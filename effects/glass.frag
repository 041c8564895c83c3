#version 300 es
// Coloured light moves behind a pane of fluted glass.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;  // = #f4f4f8 dark #06070e
uniform vec3 ink;    // = #78a4ff dark #1c4ce0
uniform vec3 accent; // = #ffa070 dark #bd4218
uniform float scale; // = 48 [12, 160]
uniform float speed; // = 1 [0, 4]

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

void main() {
    float pitch = max(scale * pixel_ratio, 2.0);
    float across = fract((gl_FragCoord.x - 0.5 * size.x) / pitch);
    // Each flute is a lens. Sweeping back over its last pixel and a half smooths the seam.
    float seam = min(1.5 / pitch, 0.5);
    float bend = 2.0 * min(across / (1.0 - seam), (1.0 - across) / seam) - 1.0;

    vec2 shift = pitch * vec2(1.6 * bend + 0.9 * bend * bend * bend, -0.7 * bend * bend);
    vec3 lab = behind(gl_FragCoord.xy + shift, time * speed);
    lab = mix(lab, to_oklab(ink), 0.07 * smoothstep(-0.4, 1.0, bend));
    lab = mix(lab, to_oklab(paper), 0.25 * smoothstep(0.3, 1.0, -bend));
    color = vec4(from_oklab(lab), 1.0);
}
