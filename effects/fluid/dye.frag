#version 300 es
// How much there is of each dye, and in alpha how the light falls on its folds.
// pass: size 384, bits 16
precision highp float;
precision highp int;

#include <scrim/step.glsl>

#include "spout.glsl"

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform vec2 pointer_velocity;
uniform int iFrame;
uniform sampler2D flow; // = flow.frag
uniform sampler2D dye;  // = dye.frag

uniform float scale;
uniform float speed;
uniform float amount;

out vec4 color;

// Plumes to begin with, so that the first frame is not empty.
vec3 first_dye(vec2 p) {
    for (float fold = 0.0; fold < 3.0; fold++) {
        p += 0.16 / (1.0 + fold) * wave((0.8 + 0.7 * fold) * p.yx + 0.31 * fold);
    }
    float rise = p.y - 0.35 * p.x;
    vec3 past = (rise + vec3(0.08, 0.3, -0.14)) / vec3(0.13, 0.13, 0.07);
    return 1.2 * exp(-past * past) * (0.3 + 0.7 * sawtooth(9.0 * rise, 0.15));
}

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    float dt = STEP * speed;
    float unit = sqrt(size.x * size.y);
    vec2 from = gl_FragCoord.xy - dt * unit * texture(flow, gl_FragCoord.xy / size).xy;
    vec3 own = texture(dye, from / size).rgb;
    vec3 beside = texture(dye, (from + vec2(-1, 2)) / size).rgb;
    float light = dot(own - beside, vec3(3.0)) / (dot(own + beside, vec3(1.0)) + 0.3);

    own *= 1.0 - dt * (0.46 - 0.42 * amount);
    for (int i = 0; i < 3; i++) {
        own[i] += 11.0 * dt * bell((p - spout_at(float(i), time * speed, size)) / (0.028 * scale));
    }

    // The pointer gives each dye in turn.
    vec2 stir = pointer_velocity / unit;
    vec3 given = max(0.3 + sin(TAU * fract(0.17 * time + vec3(0, 1, 2) / 3.0)), 0.0);
    vec2 offset = from_stroke(p, centered(pointer, size), stir);
    own += given * min(length(stir), 0.8) * bell(offset / (0.03 * scale));

    color = vec4(min(own, 3.0), light);
    if (iFrame == 0) {
        color = vec4(first_dye(p), 0.0);
    }
}
