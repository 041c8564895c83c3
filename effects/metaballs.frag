#version 300 es
// Glossy drops meet, merge and part, and one follows the pointer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #f5f9ff dark #050818
uniform vec3 ink;    // = #4fdcd8 dark #007690
uniform vec3 accent; // = #8c8cff dark #5a30f0
uniform float scale; // = 1 [0.5, 2]
uniform float speed; // = 1 [0, 4]

// preset lava: paper = #fff8f0 dark #100404; ink = #ffc048 dark #b04c00;
//     accent = #ff7880 dark #c8144c; speed = 0.6
// preset soap: paper = #fdfaff dark #0a0612; ink = #ffa8dc dark #b02890;
//     accent = #80c8ff dark #2058d8; scale = 0.65

out vec4 color;

const int DROPS = 9;
// Higher values make the necks between drops shorter.
const float TENSION = 26.0;

// A drop's pull at `offset` from its centre, which is 1 on its rim, and the tilt of its surface
// weighted by that pull.
vec3 drop(vec2 offset, float radius) {
    float reach = sqrt(dot(offset, offset) + 0.2 * radius * radius);
    return vec3(offset / radius, 1.0) * exp(max(TENSION / scale * (radius - reach), -60.0));
}

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 corner = centered(size, size);

    vec3 field = pointer_presence * drop(p - centered(pointer, size), 0.09 * scale);
    for (int i = 0; i < DROPS; i++) {
        vec4 luck = random4(vec2(i, 3));
        vec2 home = 0.85 * wave(float(i) / float(DROPS) + vec2(0.25, 0.0));
        vec2 center = corner * (home + 0.3 * wave(luck.xy + (0.012 + 0.02 * luck.wz) * t));
        field += drop(p - center, scale * (0.055 + 0.115 * luck.z));
    }

    float gap = -log(field.z) * scale / TENSION;
    float body = inside(gap, 1.5 * inversesqrt(size.x * size.y));
    float facing = dot(field.xy / field.z, vec2(-0.55, 0.83));
    float rim = exp(-26.0 * abs(gap) / scale);

    vec3 base = to_oklab(paper);
    float lit = smoothstep(-1.1, 1.1, 0.7 * facing + 0.7 * p.x + 0.4 * p.y);
    vec3 hue = mix(to_oklab(accent), to_oklab(ink), lit);
    vec3 surface = mix(base, hue, 0.55 + 0.45 * rim);
    vec3 around = mix(base, hue, 0.2 * exp(-9.0 * abs(gap) / scale));
    color = vec4(from_oklab(mix(around, surface, body)), 1.0);
}
