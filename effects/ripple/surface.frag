#version 300 es
// The wave equation. A texel holds the water's height, how fast that changes, and its slope.
// pass: size 224
precision highp float;
precision highp int;

#include <scrim/random.glsl>
#include <scrim/shape.glsl>
#include <scrim/step.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform vec2 pointer_velocity;
uniform sampler2D surface; // = surface.frag

uniform float scale;
uniform float speed;
uniform float amount;

out vec4 color;

const int DROPS = 3;

float height_at(vec2 offset) {
    return texture(surface, (gl_FragCoord.xy + offset) / size).x;
}

// Rings that are already on their way, so that the first frame is not empty.
vec4 first_rings(vec2 middle, float radius) {
    vec2 offset = gl_FragCoord.xy - middle * size;
    float past = (length(offset) - radius) / (11.0 * scale);
    float slope = wave(past + 0.25) * TAU / (11.0 * scale);
    vec2 outwards = offset / (length(offset) + 0.5);
    return vec4(wave(past), -0.65 * slope, 1.4 * slope * outwards) * bell(past / 1.3);
}

void main() {
    // Reads between four texels reach the diagonals too, which keeps the rings round.
    const float BETWEEN = 0.7;
    vec4 near = vec4(height_at(BETWEEN * vec2(1, 1)), height_at(BETWEEN * vec2(-1, 1)),
                     height_at(BETWEEN * vec2(1, -1)), height_at(BETWEEN * vec2(-1, -1)));
    vec2 own = texture(surface, gl_FragCoord.xy / size).xy;
    float pull = dot(near, vec4(0.25)) - own.x;
    float rate = min(speed, 2.0);

    // A drop bobs a few times where it falls, and sends out a ring each time.
    float push = 0.0;
    for (int i = 0; i < DROPS; i++) {
        float turn = (time * rate + 0.1) / 1.3 + float(i) / float(DROPS);
        vec4 luck = random4(vec2(floor(turn), i));
        float age = 1.3 * fract(turn);
        float bob = wave(3.4 * age / scale) * exp(-2.6 * age / scale);
        vec2 offset = gl_FragCoord.xy - size * (0.05 + 0.9 * luck.xy);
        push += luck.z < 1.5 * amount ? 1.5 * bob * bell(offset / (2.2 * scale)) : 0.0;
    }
    float haste = min(length(pointer_velocity) / 150.0, 1.0);
    vec2 from_pointer = from_stroke(gl_FragCoord.xy, pointer, pointer_velocity);
    push -= 0.6 * haste * bell(from_pointer / (3.0 * scale));

    // The shore soaks up the waves, which would otherwise bounce back and muddle the rings.
    vec2 inland = min(gl_FragCoord.xy, size - gl_FragCoord.xy);
    float drag = 0.005 + 0.2 * bell(min(inland.x, inland.y) / 8.0);
    float rise = own.y + rate * (0.62 * pull + push - drag * own.y - 0.002 * own.x);
    vec2 slope = vec2(dot(near, vec4(1, -1, 1, -1)), dot(near, vec4(1, 1, -1, -1)));
    color = vec4(own.x + rate * rise, rise, 0.5 * slope);
    if (iFrame == 0) {
        color = first_rings(vec2(0.3, 0.35), 55.0) + first_rings(vec2(0.62, 0.55), 28.0);
    }
}
