#version 300 es
// Sunlit clouds that billow as they drift across the sky.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;

uniform vec3 paper;  // = #8fbdf0 dark #0a1029
uniform vec3 ink;    // = #c9cdee dark #252b5c
uniform vec3 accent; // = #fff8f0 dark #6e68a8
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset sunset: paper = #f8b8a8 dark #1c0c24; ink = #d8b0d8 dark #54244c;
//     accent = #fff4dc dark #b0504c
// preset storm: paper = #9caab8 dark #07090c; ink = #c0c8d0 dark #22282f;
//     accent = #f4f6f8 dark #5c6874; amount = 0.8

out vec4 color;

const vec2 WIND = vec2(0.05, 0.008);
const vec2 TO_SUN = vec2(0.07, 0.16);

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size) * vec2(2.2, 3.2) / scale + vec2(4.0, 9.0);

    // The noise that bends the clouds travels slower than they do, so they change as they go.
    vec2 slow = p * 1.3 - 0.4 * t * WIND;
    vec2 bend = vec2(layered_noise(slow, 3), layered_noise(slow + 17.0, 3)) - 0.5;
    p += 0.5 * bend - t * WIND;

    float height = gl_FragCoord.y / size.y;
    float density = layered_noise(p, 5);
    float cover = smoothstep(0.3, 0.72, density + 0.6 * (amount - 0.5) + 0.22 * (0.5 - height));
    // A cloud is bright where it thins towards the sun.
    float light = smoothstep(-0.2, 0.2, density - layered_noise(p + TO_SUN, 3));

    vec3 shade = to_oklab(ink);
    vec3 sky = mix(shade, to_oklab(paper), 0.45 + 0.55 * height);
    color = vec4(from_oklab(mix(sky, mix(shade, to_oklab(accent), light), cover)), 1.0);
}
