#version 300 es
// Coloured light wells up from behind your headline or logo.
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

uniform vec3 paper;  // = #fffaf5 dark #07050f
uniform vec3 ink;    // = #ff6f9c dark #d8145f
uniform vec3 accent; // = #ffc440 dark #c04a00
uniform vec3 tint;   // = #8f9cff dark #4030f0
uniform float scale; // = 1 [0.25, 3]
uniform float speed; // = 1 [0, 4]

// preset neon: paper = #f8fcff dark #03060e; ink = #58c0ff dark #0860e0;
//     accent = #60f0d0 dark #007c78; tint = #c0a0ff dark #6820d0; scale = 0.6
// preset candle: paper = #fffaf2 dark #0a0503; ink = #ffac58 dark #a84008;
//     accent = #ffdc70 dark #8c6400; tint = #ffc0b0 dark #5c1414; speed = 0.5

out vec4 color;

void main() {
    float t = time * speed;
    vec2 canvas = size / pixel_ratio;
    vec2 place = gl_FragCoord.xy / pixel_ratio;
    vec2 p = centered(place, canvas);
    float gap = shape_gap(shape, place, canvas);
    float soft = max(shape_around(shape, place, canvas, 2.0 + min(0.9 * abs(gap), 30.0)).z, 0.0);

    // The light swells in slow tides along the shape, and towards the pointer.
    vec2 flow = p + 0.12 * wave(1.1 * p.yx + vec2(0.05, -0.04) * t);
    float tide = swing(1.3 * flow.x + 0.9 * flow.y - 0.08 * t);
    tide += pointer_presence * bell((p - centered(pointer, size)) / 0.2);
    float reach = scale * sqrt(canvas.x * canvas.y) * (0.04 + 0.035 * tide);
    float heat = 0.62 * exp(-soft / reach) + 0.38 * exp(-max(gap, 0.0) / (0.22 * reach));
    heat *= 0.8 + 0.2 * min(tide, 1.0);

    // It cools through the three colours.
    vec3 hue = ramp(to_oklab(tint), to_oklab(ink), to_oklab(accent), 1.25 * heat - 0.15);
    float light = (1.0 - exp(-5.0 * heat)) * (1.0 - inside(gap + 1.0, 1.5 / pixel_ratio));
    color = vec4(from_oklab(mix(to_oklab(paper), hue, light)), 1.0);
}
