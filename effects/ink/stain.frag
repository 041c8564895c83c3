#version 300 es
// How much of each ink the paper holds, and beside it where the pointer was.
// pass: size 400, bits 16
precision highp float;
precision highp int;

#include <scrim/noise.glsl>
#include <scrim/shape.glsl>
#include <scrim/step.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform vec2 pointer_velocity;
uniform int iFrame;
uniform sampler2D stain; // = stain.frag

uniform float scale;
uniform float speed;
uniform float amount;

out vec4 color;

// The brush presses harder and softer.
float width_at(float t) {
    return scale * (0.03 + 0.085 * swing(0.27 * t + 0.1));
}

// The ink from -1 to 1 across the brush. Its bristles carry uneven loads, and one side holds more
// of the second ink.
vec2 bristles(float across, float t) {
    float load = value_noise(vec2(9.0 * across, 0.7 * t));
    float warmth = smoothstep(0.0, 1.0, 0.3 * across + 0.3 + 0.75 * wave(0.11 * t + 0.8));
    float given = clamp(3.0 - 3.0 * across * across, 0.0, 1.0) * (0.1 + 1.4 * load * load);
    return given * vec2(1.0 - warmth, warmth);
}

// What the brush leaves in the step that takes it to `tip`.
vec2 dab(vec2 p, vec2 tip, vec2 velocity, float t) {
    vec2 heading = velocity / (length(velocity) + 1e-6);
    float across = dot(p - tip, vec2(-heading.y, heading.x)) / width_at(t);
    float along = dot(from_stroke(p, tip, velocity), heading) / 0.008;
    if (abs(across) > 1.0 || abs(along) > 3.0 || length(velocity) < 1e-3) {
        return vec2(0.0);
    }
    return bristles(across, t) * bell(along);
}

// Two strokes to begin with, so that the first frame is not empty.
vec2 first_strokes(vec2 p) {
    vec2 left = vec2(0.0);
    for (float stroke = 0.0; stroke < 2.0; stroke++) {
        float middle = 0.3 * p.x - 0.1 + 0.17 * wave(0.62 * p.x + 0.4 * stroke);
        float t = 2.6 * p.x + 4.7 * stroke;
        left += bristles((p.y - middle) / width_at(t), t) * (0.3 + 0.6 * swing(0.4 * p.x + 0.1));
    }
    return left;
}

// A path in wide loops with no corners.
vec2 sweep(float t) {
    vec2 loop = wave(0.143 * t + vec2(0.25, 0.0));
    return centered(size, size) * (0.6 * loop + 0.38 * wave(vec2(0.053, 0.037) * t + 0.05));
}

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    float t = time * speed;
    float dt = STEP * speed;
    float unit = sqrt(size.x * size.y);

    // Old ink drifts and curls, as if the paper were under water.
    vec2 eddy = wave(1.7 * p.yx + 0.03 * t) + 0.45 * wave(4.1 * (ASKEW * p).yx - 0.04 * t) * ASKEW;
    vec2 from = gl_FragCoord.xy + 0.011 * dt * unit * eddy;
    vec4 before = texture(stain, from / size);
    vec2 held = before.xy * (1.0 - dt * (0.42 - 0.39 * amount));

    for (float brush = 0.0; brush < 2.0; brush++) {
        float own = t + 31.5 * brush;
        vec2 velocity = (sweep(own) - sweep(own - dt)) / STEP;
        held = max(held, (1.0 - pointer_presence) * dab(p, sweep(own), velocity, own));
    }
    // The stroke runs from there, so that it is unbroken at any frame rate.
    vec2 tip = centered(pointer, size);
    float pressure = min(8.0 * length(pointer_velocity) / unit, 1.0);
    float has_moved = step(0.002, distance(tip, before.zw));
    held = max(held, pressure * has_moved * dab(p, tip, (tip - before.zw) / STEP, time));

    if (iFrame == 0) {
        held = first_strokes(p);
    }
    color = vec4(held, mix(before.zw, tip, has_moved));
}
