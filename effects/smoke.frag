#version 300 es
// Smoke curls up from your headline or logo.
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
uniform sampler2D shape;

uniform vec3 paper;  // = #f6f5f2 dark #06070a
uniform vec3 ink;    // = #8892b8 dark #566a94
uniform vec3 accent; // = #ff9468 dark #bc4a18
uniform float scale; // = 1 [0.4, 2.5]
uniform float speed; // = 1 [0, 4]

// preset spirit: paper = #f4faf8 dark #030908; ink = #70b8b0 dark #28746c;
//     accent = #b098ff dark #6c3ce0
// preset incense: paper = #faf7f2 dark #0a0908; ink = #a09890 dark #6c6864;
//     accent = #c8b8a0 dark #80684c; scale = 0.6; speed = 0.5

out vec4 color;

const int STEPS = 12;
// How far smoke gets, on a canvas of area 1.
const float FURTHEST = 0.32;

void main() {
    float t = time * speed;
    vec2 canvas = size / pixel_ratio;
    vec2 place = gl_FragCoord.xy / pixel_ratio;
    vec2 p = centered(place, canvas);
    float gap = shape_gap(shape, place, canvas);
    float unit = scale * sqrt(canvas.x * canvas.y);
    vec2 from_pointer = p - centered(pointer, size);
    vec2 draught = pointer_presence * bell(from_pointer / 0.16) * from_pointer;

    // Follows the air back the way that it came, and gathers what the edge gave off on each step.
    vec2 at = place / unit;
    float ember = 0.5 + swing(1.7 * p.x + 0.8 * p.y - 0.09 * t);
    float dense = 2.2 * ember * exp(-max(gap, 0.0) / (0.008 * unit));
    float warm = dense;
    for (int i = 1; i <= STEPS && gap < FURTHEST * unit; i++) {
        float age = float(i) / float(STEPS);
        vec2 rising = at - vec2(0.0, 0.045 * t);
        vec2 eddy = wave(2.3 * rising.yx + vec2(0.02, 0.013) * t + age);
        eddy += 0.7 * wave(5.1 * (ASKEW * rising).yx - 0.03 * t) * ASKEW;
        at -= vec2(0.0, 0.019) + (0.006 + 0.022 * age) * eddy + 0.1 * draught;

        float away = shape_gap(shape, at * unit, canvas) / unit;
        float veil = bell((away + 0.004) / (0.006 + 0.016 * age)) * (1.0 - 0.9 * age);
        dense += veil;
        warm += veil * (1.0 - age) * (1.0 - age) * (1.0 - age);
    }

    dense *= 1.0 - smoothstep(0.5, 1.0, gap / unit / FURTHEST);
    vec3 hue = mix(to_oklab(ink), to_oklab(accent), smoothstep(0.15, 0.75, warm / (dense + 0.1)));
    float cover = (1.0 - exp(-0.7 * dense)) * (1.0 - inside(gap + 1.0, 1.5 / pixel_ratio));
    color = vec4(from_oklab(mix(to_oklab(paper), hue, cover)), 1.0);
}
