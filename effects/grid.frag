#version 300 es
// A grid runs to a glowing horizon, with pulses of light along its lines.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/random.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;  // = #f8f7ff dark #06050f
uniform vec3 ink;    // = #8a8cff dark #5a48ff
uniform vec3 accent; // = #ff8fa8 dark #d01a72
uniform float scale; // = 1 [0.4, 3]
uniform float speed; // = 1 [0, 4]

// preset terminal: paper = #f4fbf7 dark #020806; ink = #38b888 dark #087c48;
//     accent = #40c0e0 dark #087488
// preset blueprint: paper = #f0f6ff dark #061430; ink = #78a8f0 dark #2860c8;
//     accent = #ffb860 dark #9c5c10; scale = 0.6; speed = 0.4

out vec4 color;

// How much of a pixel the lines at whole numbers cover. `pitch` is the pixels between two, and
// lines that crowd together fade before they can shimmer.
vec2 lines(vec2 at, vec2 pitch, float width) {
    vec2 gap = abs(fract(at + 0.5) - 0.5) * pitch;
    return clamp(0.5 * width + 0.5 - gap, 0.0, 1.0) * smoothstep(2.0, 16.0, pitch / pixel_ratio);
}

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 lean = pointer_presence * centered(pointer, size);
    p.y += 0.03 + 0.05 * lean.y;

    vec3 cool = to_oklab(ink);
    vec3 warm = to_oklab(accent);
    float dawn = bell(p.x / 0.5);
    float height = abs(p.y) * (p.y < 0.0 ? 2.2 : 1.0);
    vec3 lab = mix(to_oklab(paper), cool, (0.2 + 0.4 * dawn) * exp(-6.0 * height));
    lab = mix(lab, warm, dawn * (0.6 * exp(-15.0 * height) + 0.35 * exp(-110.0 * height)));

    // The floor, in squares. It bends away a little, which leaves a clean horizon.
    float below = max(-p.y, 0.0) + 0.035;
    float squares = 2.6 / scale;
    vec2 ground = squares * vec2(p.x, 1.0) / below + vec2(2.0 * lean.x + 0.5, 0.5 * t);
    float side = sqrt(size.x * size.y) * below / squares;
    vec2 pitch = side * vec2(inversesqrt(1.0 + p.x * p.x / (below * below)), below);
    vec2 drawn = lines(ground, pitch, pixel_ratio * (0.8 + 1.6 * below));
    float near = smoothstep(0.0, 0.12, -p.y);

    vec4 tile = random4(floor(ground));
    float lit = step(tile.x, 0.16) * smoothstep(0.3, 1.0, swing(tile.y + 0.09 * t));
    lab = mix(lab, mix(cool, warm, tile.z), 0.3 * near * lit * (1.0 - 0.7 * fract(ground.y)));
    lab = mix(lab, cool, near * 0.75 * max(drawn.x, drawn.y));

    vec4 lane = random4(vec2(round(ground.x), 7.0));
    float tail = fract(0.035 * ground.y + lane.x + (0.04 + 0.06 * lane.y) * t);
    float pulse = exp(-7.0 * tail) * smoothstep(0.0, 0.01, tail);
    float beside = abs(fract(ground.x + 0.5) - 0.5);
    lab = mix(lab, warm, near * min(pulse * (1.6 * drawn.x + 0.9 * exp(-22.0 * beside)), 1.0));
    color = vec4(from_oklab(lab), 1.0);
}
