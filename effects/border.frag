#version 300 es
// Light runs round the edge of a card.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;

uniform vec3 paper;   // = #ffffff dark #0b0b12
uniform vec3 ink;     // = #8f86ff dark #6a44ff
uniform vec3 accent;  // = #ff6fa8 dark #d01670
uniform vec3 tint;    // = #3cc4f0 dark #006ad8
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float radius; // = 18 [0, 80]

// preset ember: paper = #fffdfa dark #100a08; ink = #ff8850 dark #c03808;
//     accent = #ff6880 dark #c8143c; tint = #ffc038 dark #946000
// preset hairline: paper = #ffffff dark #0b0c0e; ink = #8c98b0 dark #5c6880;
//     accent = #a8b4c8 dark #646c7c; tint = #78a8f0 dark #3468c0; scale = 0.3

out vec4 color;

// A comet's light at `along` turns from its head: a blunt front, and a long tail.
float comet(float along) {
    float behind = fract(along + 0.5) - 0.5;
    return bell(behind / (behind < 0.0 ? 0.07 : 0.22));
}

void main() {
    float t = time * speed;
    vec2 p = (gl_FragCoord.xy - 0.5 * size) / pixel_ratio;
    vec2 corner = 0.5 * size / pixel_ratio;
    float rounding = min(radius, min(corner.x, corner.y));
    vec2 past = abs(p) - corner + rounding;
    float depth = rounding - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);

    vec2 square = p / corner;
    float along = atan(square.y, square.x + 1e-6) / TAU;
    float light = comet(along + 0.07 * t + 0.66) + comet(along + 0.07 * t + 0.16);
    light += pointer_presence * bell((gl_FragCoord.xy - pointer) / (160.0 * pixel_ratio));
    light = min(light, 1.0);

    // Each side glows by itself, since the distance to the nearest would crease the corners.
    float reach = scale * min(0.13 * min(corner.x, corner.y), 22.0) * (0.6 + 0.7 * light);
    vec2 clear = 1.0 - exp((abs(p) - corner) / reach);
    float haze = (1.0 - clear.x * clear.y) * smoothstep(0.0, 0.8, length(square));
    float line = inside(depth - 1.25 - 2.0 * light, 1.5 / pixel_ratio);
    float bloom = exp(-max(depth, 0.0) / (5.0 * scale));

    vec3 hue = ramp(to_oklab(tint), to_oklab(ink), to_oklab(accent),
                    swing(3.0 * along - 0.06 * t));
    vec3 lab = mix(to_oklab(paper), hue, haze * (0.1 + 0.5 * light));
    lab = mix(lab, hue, max(0.85 * bloom * light, line * (0.45 + 0.55 * light)));
    color = vec4(from_oklab(lab), 1.0) * inside(-depth, 1.0 / pixel_ratio);
}
