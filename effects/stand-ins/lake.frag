#version 300 es
// Balloons over a mountain lake at dawn. Like a photo, it has a subject, detail and every tone.
precision highp float;
precision highp int;

#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;

out vec4 color;

const float SHORE = -0.14;
const vec2 SUN = vec2(-0.2, 0.035);
const vec3 HAZE = vec3(1.0, 0.72, 0.56);

vec3 sky(vec2 p) {
    float height = p.y - SHORE;
    vec3 air = mix(HAZE, vec3(0.9, 0.6, 0.66), smoothstep(0.1, 0.33, height));
    air = mix(air, vec3(0.3, 0.47, 0.76), smoothstep(0.17, 0.58, height));
    air = mix(air, vec3(0.08, 0.2, 0.48), smoothstep(0.42, 0.95, height));

    vec2 deck = vec2(1.7 * p.x, 2.6) / (height + 0.22) + 3.0;
    float cloud = smoothstep(0.5, 0.78, layered_noise(deck, 5));
    air = mix(air, vec3(1.0, 0.84, 0.76), 0.75 * cloud * smoothstep(0.75, 0.2, height));

    float away = distance(p, SUN);
    air = mix(air, vec3(1.0, 0.9, 0.66), exp(-7.0 * away));
    return mix(air, vec3(1.0, 0.99, 0.93), inside(away - 0.042, 0.012));
}

// Sharp crests, from 0 to about 1.
float crags(vec2 p) {
    float sum = 0.0;
    float weight = 0.55;
    for (int i = 0; i < 5; i++) {
        sum += weight * (1.0 - 2.0 * abs(gradient_noise(p)));
        weight *= 0.48;
        p = 2.1 * ASKEW * p + 3.7;
    }
    return sum;
}

// The sky, then ranges that darken towards the shore. They part where the sun rises.
vec3 land(vec2 p, float blur) {
    vec3 seen = sky(p);
    float valley = 1.0 - 0.72 * bell((p.x - SUN.x) / 0.26);
    for (float range = 0.0; range < 3.0; range++) {
        vec2 rock = vec2((3.4 + range) * p.x + 7.3 * range, 5.0 * p.y);
        float top = SHORE + (0.3 - 0.085 * range) * valley * crags(vec2(rock.x, 0.4 + range));
        float lit = smoothstep(-0.02, 0.1, crags(1.6 * rock + vec2(0.07, 0)) - crags(1.6 * rock));
        vec3 stone = mix(vec3(0.43, 0.4, 0.64), vec3(0.09, 0.14, 0.3), 0.5 * range);
        stone = mix(stone, HAZE, (0.5 - 0.22 * range) * lit * smoothstep(-0.12, 0.12, p.y));
        stone = mix(stone, HAZE, (0.5 - 0.12 * range) * exp(-6.0 * distance(p, SUN)));
        float mist = smoothstep(0.0, 0.17, top - p.y) / (1.0 + range);
        stone = mix(stone, vec3(0.8, 0.62, 0.68), 0.4 * mist);
        seen = mix(seen, stone, inside(p.y - top, blur));
    }
    float pine = 0.0;
    for (float row = 0.0; row < 3.0; row++) {
        float along = (52.0 + 9.0 * row) * p.x + 0.37 * row;
        float tall = 0.03 + 0.045 * random(vec2(floor(along), row));
        tall *= smoothstep(0.1, 0.6, abs(p.x + 0.12)) * (1.0 - 1.7 * abs(fract(along) - 0.5));
        pine = max(pine, inside(p.y - SHORE - tall, 4.0 * blur));
    }
    return mix(seen, vec3(0.03, 0.07, 0.13), pine);
}

vec3 balloon(vec3 behind, vec2 offset, float radius, vec3 stripe, float blur) {
    vec2 p = offset / radius;
    blur /= radius;
    float neck = smoothstep(0.0, -1.75, p.y);
    float width = p.y > 0.0 ? sqrt(max(1.0 - p.y * p.y, 1e-6)) : 1.0 - 0.87 * neck;
    float gap = p.y > 0.0 ? length(p) - 1.0 : max(0.8 * (abs(p.x) - width), -1.4 - p.y);
    float across = clamp(p.x / width, -1.0, 1.0);
    float gore = 3.5 * asin(across) + 0.3;

    vec3 cloth = mix(vec3(1.0, 0.94, 0.82), stripe, inside(wave(0.5 * gore), 22.0 * blur));
    cloth *= 0.86 + 0.14 * sqrt(abs(wave(0.5 * gore)));
    float lit = smoothstep(1.1, -0.7, across - 0.35 * p.y);
    cloth *= mix(vec3(0.3, 0.28, 0.48), vec3(1.05, 1.0, 0.95), lit);
    cloth += vec3(0.6, 0.3, 0.05) * bell((p - vec2(0, -1.35)) / 0.4);

    float ropes = max(abs(abs(p.x) - 0.1 - 0.45 * (p.y + 1.65)) - 0.008, abs(p.y + 1.52) - 0.14);
    float basket = length(max(abs(p - vec2(0, -1.73)) - vec2(0.08, 0.06), 0.0)) - 0.03;
    behind = mix(behind, vec3(0.16, 0.09, 0.11), inside(min(ropes, basket), blur));
    return mix(behind, cloth, inside(gap, blur));
}

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    float blur = 1.5 * inversesqrt(size.x * size.y);

    // The lake mirrors the land, and its ripples grow towards the viewer.
    float near = max(SHORE - p.y, 0.0);
    float ripple = gradient_noise(vec2(2.2 * p.x, 9.0) / (near + 0.07));
    vec2 mirrored = vec2(p.x, SHORE + abs(p.y - SHORE)) + vec2(0.05, 0.12) * near * ripple;
    vec3 seen = land(mirrored, blur);
    float depth = step(p.y, SHORE) * (0.15 + 0.85 * smoothstep(0.05, 0.5, near));
    seen *= mix(vec3(1.0), vec3(0.38, 0.44, 0.64), depth);

    vec2 corner = centered(size, size);
    seen = balloon(seen, p - corner * vec2(-0.58, 0.6), 0.04, vec3(0.05, 0.55, 0.6), blur);
    seen = balloon(seen, p - corner * vec2(0.3, 0.5), 0.125, vec3(0.92, 0.2, 0.14), blur);
    color = vec4(min(seen, 1.0), 1.0);
}
