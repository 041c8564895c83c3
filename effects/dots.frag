#version 300 es
// A quiet grid of dots swells as ripples and the pointer pass over it.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;  // = #fbfbfd dark #08090d
uniform vec3 ink;    // = #7486ff dark #4a58f0
uniform vec3 accent; // = #f078c0 dark #b5309a
uniform float scale; // = 20 [8, 80]
uniform float speed; // = 1 [0, 4]

// preset signal: paper = #f8fcf9 dark #040a08; ink = #38c090 dark #087c50;
//     accent = #48b8e0 dark #0c6c98; scale = 14
// preset sunrise: paper = #fffaf4 dark #0e0806; ink = #ff9048 dark #b84408;
//     accent = #ff7890 dark #c01c50; scale = 30

out vec4 color;

// From 0 to 1: a swell that spreads from the bottom, unevenly.
float swell(vec2 p, float t) {
    float ring = 1.25 * distance(p, vec2(0.35, -0.6)) + 0.35 * flowing_noise(1.8 * p, 0.04 * t);
    float crest = swing(1.3 * ring - 0.07 * t + 0.45);
    return crest * crest * crest;
}

void main() {
    float t = time * speed;
    float pitch = max(scale * pixel_ratio, 1.0);
    vec2 middle = floor((gl_FragCoord.xy - 0.5 * size) / pitch + 0.5) * pitch + 0.5 * size;
    vec2 p = centered(middle, size);

    float touch = pointer_presence * bell((middle - pointer) / (5.0 * pitch));
    float lift = max(swell(p, t), touch);
    float radius = pitch * (0.06 + 0.13 * lift + 0.08 * touch);
    float spot = inside(distance(gl_FragCoord.xy, middle) - radius, 1.5);

    vec2 here = centered(gl_FragCoord.xy, size);
    vec3 hue = mix(to_oklab(ink), to_oklab(accent), smoothstep(-0.5, 0.8, here.x - 0.5 * here.y));
    float glow = 0.16 * bell((gl_FragCoord.xy / size - vec2(0.6, 0.0)) / 0.65);
    color = vec4(from_oklab(mix(to_oklab(paper), hue, mix(glow, 0.45 + 0.55 * lift, spot))), 1.0);
}
