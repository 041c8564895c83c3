#version 300 es
// Lights float out of focus, as through a wide-open lens.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;   // = #f8d2a8 dark #0e0810
uniform vec3 ink;     // = #fffef6 dark #a8600f
uniform vec3 accent;  // = #ffa58f dark #a82a5e
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset city: paper = #c4d4f4 dark #050814; ink = #ffffff dark #1c68b8;
//     accent = #f8c0e0 dark #8a30b8; amount = 0.7
// preset orchard: paper = #cfe8b0 dark #06100a; ink = #fffef0 dark #0c6c88;
//     accent = #fff0a0 dark #14784c; scale = 1.5

out vec4 color;

const int LAYERS = 8;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 parallax = 0.03 * pointer_presence * centered(pointer, size);
    vec3 warm = to_oklab(ink);
    vec3 rose = to_oklab(accent);

    // The lights gather along a slanting band.
    float band = bell((p.y - 0.35 * p.x + 0.12) / 0.36);
    vec3 lab = mix(to_oklab(paper), mix(rose, warm, smoothstep(-0.3, 1.6, p.x)), 0.3 * band);

    mat2 turn = mat2(1.0);
    for (int i = 0; i < LAYERS; i++) {
        float near = 1.0 - float(i) / float(LAYERS);
        float pitch = scale * (0.14 + 0.5 * near * near);
        vec2 drift = near * (parallax + vec2(-0.004, -0.009) * t);
        vec2 q = turn * (p + drift) / pitch + 13.0 * float(i);
        turn *= ASKEW;

        // One light to a square, small enough to wander without leaving it.
        vec4 luck = random4(floor(q));
        vec2 center = 0.5 + 0.14 * wave(luck.xy + 0.02 * t);
        float reach = distance(fract(q), center) / (0.19 + 0.1 * luck.x);
        float disc = inside(reach - 1.0, 0.06 + 0.4 * luck.y * luck.y);
        float rim = 0.75 + 0.25 * min(reach * reach * reach, 1.0);
        float pulse = 0.7 + 0.3 * wave(luck.w * 5.0 + 0.06 * t);
        float shown = smoothstep(0.0, 0.35, amount * (0.25 + 1.25 * band) - luck.z);
        vec3 hue = mix(rose, warm, smoothstep(0.1, 0.7, luck.w + 0.4 * p.x));
        lab = mix(lab, hue, disc * rim * pulse * shown * (0.95 - 0.55 * near));
    }
    color = vec4(from_oklab(lab), 1.0);
}
