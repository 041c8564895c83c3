#version 300 es
// Two inks flow through the dotted screens of a printing press, or print your picture.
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

uniform vec3 paper;  // = #fdf6e8 dark #0f0d1a
uniform vec3 ink;    // = #ff8a8a dark #b8285a
uniform vec3 accent; // = #66c2e8 dark #1c55b8
uniform float scale; // = 11 [4, 40]
uniform float speed; // = 1 [0, 4]

// preset comic: paper = #fffbe8 dark #120a08; ink = #ff8878 dark #c0281c;
//     accent = #ffd838 dark #1c50c0; scale = 16
// preset mint: paper = #f6f8f0 dark #060e10; ink = #c09cf8 dark #6c34c0;
//     accent = #60d8b0 dark #08745c; scale = 8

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

// A plate for the picture takes the channels in which its ink differs most from the paper.
// Dots grow until they join and only holes are left, and the picture's edges cut through them.
float printed(vec3 wanted, vec3 own, float angle) {
    vec3 share = pow(abs(own - paper) + 1e-3, vec3(4.0));
    float tone = min(dot(wanted, share) / dot(share, vec3(1.0)), 1.0);
    float pitch = max(0.7 * scale * pixel_ratio, 3.0);
    float hill = 0.5 + 0.25 * dot(wave(rotation(angle) * gl_FragCoord.xy / pitch), vec2(1.0));
    float blur = min(2.4 / pitch, 0.9);
    return mix(inside(hill - tone * (1.0 + blur) + 0.5 * blur, blur), tone, 0.2);
}

vec3 printed_picture(float t) {
    vec2 p = centered(gl_FragCoord.xy, size);
    vec3 wanted = density(texture(picture, gl_FragCoord.xy / size), paper);
    // A bright dot on dark paper outshines its area.
    wanted *= luma(paper) > 0.5 ? vec3(1.0) : 0.9 * wanted;
    wanted *= 1.0 + 0.05 * wave(0.6 * p.x - 0.4 * p.y - 0.05 * t);
    wanted *= 1.0 - 0.45 * pointer_presence * bell((p - centered(pointer, size)) / 0.16);

    // The colours are pale enough to carry text. A photo needs two coats of each.
    vec3 first = overprint(ink, ink, paper);
    vec3 second = overprint(accent, accent, paper);
    float covered = printed(wanted, ink, 0.125);
    return mix(mix(paper, first, covered), mix(second, overprint(first, second, paper), covered),
               printed(wanted, accent, 0.042));
}

void main() {
    float t = time * speed;
    if (is_given(picture)) {
        color = vec4(printed_picture(t), 1.0);
        return;
    }

    vec3 first = to_oklab(ink);
    vec3 second = to_oklab(accent);
    vec3 lab = mix(to_oklab(paper), second, 0.2 * plate(gl_FragCoord.xy, 0.56, t));
    lab = mix(lab, first, 0.2 * plate(gl_FragCoord.xy, 0.94, t));
    lab = mix(lab, second, screen(0.042, 0.56, t));
    lab = mix(lab, first, 0.9 * screen(0.125, 0.94, t));
    color = vec4(from_oklab(lab), 1.0);
}
