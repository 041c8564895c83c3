#version 300 es
// The fluid's velocity, in canvases a second: Jos Stam's stable fluid, with its eddies kept alive.
// pass: size 96, bits 16
precision highp float;
precision highp int;

#include <scrim/step.glsl>

#include "spout.glsl"

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform vec2 pointer_velocity;
uniform int iFrame;
uniform sampler2D pressure; // = pressure.frag
uniform sampler2D flow;     // = flow.frag

uniform float scale;
uniform float speed;

out vec4 color;

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    float dt = STEP * speed;
    float unit = sqrt(size.x * size.y);
    vec2 uv = (gl_FragCoord.xy - dt * unit * texture(flow, gl_FragCoord.xy / size).xy) / size;
    vec2 velocity = texture(flow, uv).xy;

    // Pressure takes out what would squeeze the fluid.
    vec2 left = texture(pressure, uv - vec2(1, 0) / size).xy;
    vec2 right = texture(pressure, uv + vec2(1, 0) / size).xy;
    vec2 below = texture(pressure, uv - vec2(0, 1) / size).xy;
    vec2 above = texture(pressure, uv + vec2(0, 1) / size).xy;
    velocity -= 0.5 * vec2(right.x - left.x, above.x - below.x);

    // A coarse grid smears small eddies away, so each is spun up about its middle.
    vec2 around = vec2(abs(above.y) - abs(below.y), abs(left.y) - abs(right.y));
    float curl = 0.25 * (left.y + right.y + below.y + above.y);
    velocity += 1.6 * dt * curl * around / (length(around) + 1e-4);
    velocity *= 1.0 - 0.3 * dt;

    // Each spout blows the way that it is going, and the pointer drags the fluid along.
    for (float i = 0.0; i < 3.0; i++) {
        vec2 spout = spout_at(i, time * speed, size);
        vec2 heading = spout - spout_at(i, time * speed - 0.1, size);
        vec2 jet = 0.42 * heading / (length(heading) + 0.003);
        velocity = mix(velocity, jet, 7.0 * dt * bell((p - spout) / (0.055 * scale)));
    }
    vec2 stir = pointer_velocity / unit;
    float grip = bell(from_stroke(p, centered(pointer, size), stir) / (0.05 * scale));
    velocity = mix(velocity, clamp(stir, -3.0, 3.0), grip * min(length(stir), 0.7));

    // Nothing flows through the walls.
    velocity *= step(1.0, min(gl_FragCoord.xy, size - gl_FragCoord.xy));
    color = vec4(iFrame == 0 ? 0.12 * wave(1.3 * p.yx + vec2(0.1, 0.6)) : velocity, 0.0, 0.0);
}
