#version 300 es
// Your picture lies under clear water, where sunlight gathers and dances.
precision highp float;
precision highp int;

#include <scrim/cells.glsl>
#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform sampler2D picture;

uniform vec3 paper;   // = #c9f1ee dark #04202e
uniform vec3 ink;     // = #55c0e0 dark #075a80
uniform vec3 accent;  // = #fffdf0 dark #1a7c88
uniform float scale;  // = 1 [0.4, 3]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]

// preset calm: amount = 0.25; scale = 1.6; speed = 0.5
// preset choppy: amount = 0.9; scale = 0.6; speed = 1.5

out vec4 color;

const int WAVES = 5;

void main() {
    float t = time * speed;
    vec2 p = centered(gl_FragCoord.xy, size);
    vec2 from_pointer = p - centered(pointer, size);
    float away = length(from_pointer) + 1e-4;

    // Each wave is shorter than the last, runs another way, and rides on those before it.
    vec2 slope = vec2(0.0);
    vec2 at = vec2(1.0, 1.5) * p / scale;
    vec2 heading = vec2(0.6, 0.8);
    float pitch = 2.4;
    for (int i = 0; i < WAVES; i++) {
        float phase = pitch * dot(at + 0.09 * slope, heading) + 0.09 * sqrt(pitch) * t;
        slope += heading * wave(phase + 0.37 * float(i)) / pitch;
        heading = mat2(-0.737, 0.676, -0.676, -0.737) * heading;
        pitch *= 1.42;
    }
    float ring = 0.7 * pointer_presence * bell(away / 0.2) * wave(13.0 * away - 0.5 * t);
    slope += ring * from_pointer / away;

    vec2 uv = (gl_FragCoord.xy + 0.055 * amount * scale * sqrt(size.x * size.y) * slope) / size;
    vec3 seen = picture_or_bands(picture, uv, 0.0, paper, ink, ink);

    // The sun gathers in a net, whose threads have coloured fringes.
    float wall = cell_walls(4.6 * at + 0.8 * slope, 0.07 * t, 6.5);
    vec3 focus = pow(vec3(1.6 * wall + 1e-6), vec3(4.6, 4.0, 3.4));
    focus *= 0.25 + 0.75 * swing(0.6 * slope.x + 0.7 * p.x + 0.5 * p.y - 0.02 * t);
    vec3 sun = 0.6 + 0.4 * accent / max(luma(accent), 0.4);
    seen *= mix(vec3(1.0), 0.5 + 0.5 * ink, 0.4 * amount);
    seen += min(2.0 * amount * focus * (0.25 + seen), 1.0) * (min(sun, 1.0) - seen);
    color = vec4(seen, 1.0);
}
