#version 300 es
// Broad arcs of colour, sprayed on like a risograph print.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform float pixel_ratio;

uniform vec3 paper;  // = #fbf1e2 dark #120c1c
uniform vec3 ink;    // = #ff7d52 dark #c23a14
uniform vec3 accent; // = #a9a0ff dark #4630c4
uniform float scale; // = 1 [0.5, 2]
uniform float speed; // = 1 [0, 4]
uniform float grain; // = 0.3 [0, 1]

// preset tide: paper = #f0f6f4 dark #06121a; ink = #48c0c8 dark #087484;
//     accent = #ffd060 dark #2c3cb0
// preset bubblegum: paper = #fff4f6 dark #140810; ink = #ff78b0 dark #c81870;
//     accent = #78c8ff dark #1858c8; grain = 0.6

out vec4 color;

// How much paint a disc leaves: most at its rim, thinning inwards. `speck` roughens the thinning.
float spray(vec2 offset, float radius, float blur, float speck) {
    float gap = length(offset) - radius;
    float paint = inside(gap, blur) * exp(3.4 * min(gap, 0.0));
    return clamp(paint + speck * sqrt(max(paint * (1.0 - 0.8 * paint), 0.0)), 0.0, 1.0);
}

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size) / scale;
    vec2 corner = centered(size, size);
    p += 0.035 * wave(0.8 * p.yx + vec2(0.03, -0.024) * t);

    vec4 specks = random4(floor(gl_FragCoord.xy / max(round(0.7 * pixel_ratio), 1.0)));
    vec2 speck = grain * (specks.xy + specks.zw - 1.0);
    vec2 blur = 0.22 + 0.21 * wave(0.45 * p.x + vec2(0.017, -0.021) * t + vec2(0.7, 0.6));

    vec3 warm = to_oklab(ink);
    vec3 cool = to_oklab(accent);
    vec2 upper = p - corner * vec2(-0.85, 1.0) - 0.07 * wave(vec2(0.019, 0.026) * t);
    vec2 lower = p - corner * vec2(0.6, -1.0) + vec2(0, 0.2) - 0.07 * wave(vec2(0.023, 0.015) * t);
    vec3 lab = mix(to_oklab(paper), cool, spray(upper, 0.62, blur.x + 0.2, speck.x));
    float echo = spray(lower - vec2(0.2, 0.1), 0.82, blur.x, speck.x);
    lab = mix(lab, mix(cool, warm, 0.35), 0.85 * echo);
    lab = mix(lab, warm, spray(lower, 0.62, blur.y, speck.y));
    color = vec4(from_oklab(lab), 1.0);
}
