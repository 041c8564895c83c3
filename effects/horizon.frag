#version 300 es
// Dawn breaks over the rim of a planet, wherever the pointer leads it.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;

uniform vec3 paper;  // = #fafaff dark #03040b
uniform vec3 ink;    // = #8fa8ff dark #2440d0
uniform vec3 accent; // = #ff9f7a dark #b8501e
uniform float scale; // = 1 [0.25, 4]
uniform float speed; // = 1 [0, 4]

// preset mars: paper = #fff8f2 dark #080303; ink = #f8a880 dark #a03010;
//     accent = #ffd878 dark #8c6008
// preset polar: paper = #f6fdff dark #02070a; ink = #70d8d8 dark #086c80;
//     accent = #c0a0ff dark #7038d8

out vec4 color;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 corner = centered(size, size);
    float radius = scale * (0.35 + 1.3 * corner.x);
    float altitude = distance(p, vec2(0.0, -0.32 * corner.y - radius)) - radius;

    float sun = 0.35 * corner.x * wave(0.015 * t + 0.06);
    sun = mix(sun, centered(pointer, size).x, 0.7 * pointer_presence);
    float dawn = bell((p.x - sun) / (0.75 * corner.x));
    float above = max(altitude, 0.0);
    float below = max(-altitude, 0.0);
    float shimmer = 0.85 + 0.3 * value_noise(vec2(5.0 * p.x / (1.0 + above) + 0.08 * t, 0.15 * t));
    float air = exp(-above / (shimmer * (0.05 + 0.2 * dawn)));

    vec3 base = to_oklab(paper);
    vec3 blue = to_oklab(ink);
    vec3 fire = to_oklab(accent);
    vec3 sky = mix(base, blue, (0.55 + 0.45 * dawn) * air);
    sky = mix(sky, fire, dawn * exp(-above / (0.012 + 0.055 * dawn * dawn * shimmer)));
    vec3 ground = mix(base, blue, (0.12 + 0.3 * dawn) * exp(-below / 0.05));
    color = vec4(from_oklab(mix(sky, ground, inside(altitude, 0.004))), 1.0);
}
