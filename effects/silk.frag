#version 300 es
// Folds of satin shift slowly and catch the light.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #e9e7f2 dark #38082a
uniform vec3 ink;    // = #a5a3c6 dark #08020a
uniform vec3 accent; // = #ffffff dark #b8406c
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset champagne: paper = #f4e6cc dark #40280c; ink = #c8a878 dark #0a0602;
//     accent = #fffdf4 dark #90642a
// preset emerald: paper = #d4ece0 dark #063424; ink = #80b8a4 dark #010806;
//     accent = #ffffff dark #1c7c5c

out vec4 color;

// The height of the cloth. Broad folds bend the fine ones, which makes them gather and part.
float drape(vec2 p, float t) {
    p.y += 0.2 * wave(0.42 * p.x + 0.25 * p.y + 0.013 * t);
    p.y += 0.04 * wave(0.95 * p.x - 0.019 * t + 0.3);
    p.y *= 1.0 + 0.25 * wave(0.3 * p.x + 0.55);
    float broad = wave(1.7 * p.y + 0.12 * p.x - 0.021 * t);
    float fine = wave(3.6 * p.y - 0.5 * p.x + 0.22 * broad + 0.016 * t + 0.2);
    return 0.05 * broad + 0.016 * fine * (1.0 - 0.45 * fine);
}

void main() {
    float t = time * speed;
    mat2 slant = rotation(-0.09);
    vec2 p = 1.3 / scale * slant * centered(gl_FragCoord.xy, size);

    const float STEP = 0.004;
    float height = drape(p, t);
    vec2 slope = (vec2(drape(p + vec2(STEP, 0), t), drape(p + vec2(0, STEP), t)) - height) / STEP;
    vec3 normal = normalize(vec3(-slope, 1.0));

    // Satin shines in a narrow band of slopes, and more faintly in the light of the next fold.
    vec2 lamp = vec2(-0.2, 1.0) + 0.8 * pointer_presence * (slant * centered(pointer, size));
    float facing = dot(normal.xy, lamp);
    float lit = smoothstep(-1.0, 0.9, facing + 5.0 * height);
    float sheen = 0.62 * bell((facing - 0.6) / 0.17) + 0.3 * bell((facing - 0.6) / 0.5) +
                  0.22 * bell((facing + 0.75) / 0.17);

    vec3 cloth = mix(to_oklab(ink), to_oklab(paper), lit);
    color = vec4(from_oklab(mix(cloth, to_oklab(accent), sheen)), 1.0);
}
