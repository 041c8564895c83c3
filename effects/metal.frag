#version 300 es
// Your headline or logo, cast in liquid chrome.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/outline.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;
uniform sampler2D shape; // = hide

uniform vec3 paper;  // = #f1f1f4 dark #08080c
uniform vec3 ink;    // = #10142c dark #161a34
uniform vec3 accent; // = #b4c4e8 dark #9fb0d8
uniform float scale; // = 1 [0.4, 3]
uniform float speed; // = 1 [0, 4]

// preset gold: paper = #faf5ea dark #0c0804; ink = #3c1c04 dark #301804;
//     accent = #f0b848 dark #e0a030
// preset rose: paper = #fbf2f2 dark #0e0608; ink = #40141c dark #34101c;
//     accent = #f4a898 dark #e89488; scale = 2

out vec4 color;

// What the metal mirrors: bands that fade from white, and end in a hard dark line.
float studio(float turns, float seam) {
    float band = sawtooth(turns, seam);
    return smoothstep(0.0, 0.85, band) * (1.0 - 0.45 * bell((band - 0.62) / 0.05));
}

void main() {
    float t = time * speed;
    vec2 canvas = size / pixel_ratio;
    vec2 place = gl_FragCoord.xy / pixel_ratio;
    vec2 p = centered(place, canvas);
    float gap = shape_gap(shape, place, canvas);
    float body = inside(gap, 1.5 / pixel_ratio);
    float shadow = inside(shape_gap(shape, place + vec2(-2, 7), canvas) + 2.0, 22.0);
    vec3 seen = mix(paper, ink, 0.25 * shadow);

    if (body > 0.0) {
        // A ring that grows with the depth rounds a stroke of any width.
        vec2 tilt = shape_around(shape, place, canvas, 2.0 + 1.3 * abs(gap)).xy;
        float steep = min(dot(tilt, tilt), 1.0);
        vec2 lean = pointer_presence * centered(pointer, size);
        vec2 ray = 2.0 * p / scale + 0.42 * tilt * (0.6 + steep) - lean;
        ray += 0.13 * wave(0.6 * ray.yx + vec2(0.07, -0.05) * t);
        float turns = dot(ray, vec2(-0.45, 1.0)) - 0.1 * t;

        // The three colours are mirrored a little apart, which fringes each band.
        float seam = 0.06 + 0.2 * steep;
        vec3 light = vec3(studio(turns + 0.014, seam), studio(turns, seam),
                          studio(turns - 0.018, seam));
        vec3 chrome = mix(mix(ink, accent, min(1.7 * light, 1.0)), vec3(1.0),
                          smoothstep(0.5, 1.0, light));
        float facing = dot(tilt, vec2(-0.5, 0.87));
        // The rim stands out from the ground, so that thin strokes can be read.
        float rim = exp(min(gap, 0.0) / 1.5);
        vec3 edge = mix(ink, accent, 0.85 - 0.7 * luma(paper) + 0.25 * facing);
        chrome = mix(chrome, clamp(edge, 0.0, 1.0), 0.85 * rim);
        seen = mix(seen, chrome, body);
    }
    color = vec4(seen, 1.0);
}
