#version 300 es
// Bands of colour roll past, their crests slipping in and out of focus.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;

uniform vec3 paper;  // = #fff6ee dark #080b22
uniform vec3 ink;    // = #8da2ff dark #3340d6
uniform vec3 accent; // = #ffa088 dark #bd2f6f
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset sea: paper = #f2fcfa dark #03101a; ink = #58b8e8 dark #0c58b0;
//     accent = #88e8c8 dark #087868
// preset dunes: paper = #fff8ea dark #160a0c; ink = #f0a070 dark #a03c20;
//     accent = #ffd880 dark #8c6010; speed = 0.5

out vec4 color;

const int BANDS = 4;

void main() {
    float t = time * speed;
    float x = centered(gl_FragCoord.xy, size).x / scale;
    float y = gl_FragCoord.y / size.y;
    float swell = 0.1 * min(scale * sqrt(size.x / size.y), 1.0);

    vec3 base = to_oklab(paper);
    vec3 cool = to_oklab(ink);
    vec3 warm = to_oklab(accent);
    vec3 lab = mix(base, warm, 0.25 * (1.0 - y));
    for (int i = 0; i < BANDS; i++) {
        float band = float(i);
        float crest = 0.68 - 0.17 * band + 0.1 * x * scale +
                      swell * wave(0.62 * x - (0.022 + 0.004 * band) * t + 0.21 * band) +
                      0.4 * swell * wave(1.27 * x + 0.017 * t + 0.57 * band);
        float focus = swing(0.5 * x + 0.03 * t + 0.38 * band);
        float depth = crest - y;
        float cover = inside(-depth, 0.012 + 0.22 * focus * focus * focus);

        vec3 hue = mix(cool, warm, swing(0.33 * x - 0.012 * t - 0.2 * band + 0.3));
        float strength = (0.6 + 0.13 * band) * (0.12 + 0.88 * exp(-5.0 * max(depth, 0.0)));
        lab = mix(lab, mix(base, hue, strength), cover);
    }
    color = vec4(from_oklab(lab), 1.0);
}
