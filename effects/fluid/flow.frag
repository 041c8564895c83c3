#version 300 es
// The fluid's velocity, in canvases a second: Jos Stam's stable fluid, with its eddies kept alive.
// Beside it are how much dye to add, and that times which dye, which are cheaper to work out here.
// pass: size 96, bits 16
precision highp float;
precision highp int;

#include <scrim/shape.glsl>
#include <scrim/step.glsl>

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

// Where the spout of a dye has wandered to.
vec2 spout_at(float dye, float t) {
    vec2 broad = wave(vec2(0.043, 0.056) * t + dye * vec2(0.33, 0.41));
    vec2 fine = wave(vec2(0.114, 0.138) * t + dye * vec2(0.57, 0.29) + vec2(0.25, 0.0));
    return centered(size, size) * (0.62 * broad + 0.24 * fine);
}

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

    // A coarse grid smears small eddies away, so each is spun up about its middle. A fast stream
    // breaks into many, and pays for them with its speed.
    vec2 around = vec2(abs(above.y) - abs(below.y), abs(left.y) - abs(right.y));
    float curl = 0.25 * (left.y + right.y + below.y + above.y);
    float wild = smoothstep(0.25, 0.7, length(velocity));
    velocity += (1.8 + 26.0 * wild) * dt * curl * around / (length(around) + 1e-4);
    velocity /= 1.0 + dt * (0.3 + 1.2 * wild * length(velocity));

    // Each spout blows the way that it is going.
    vec2 poured = vec2(0.0);
    for (float dye = 0.0; dye < 3.0; dye++) {
        vec2 spout = spout_at(dye, time * speed);
        vec2 heading = spout - spout_at(dye, time * speed - 0.1);
        vec2 jet = 0.42 * heading / (length(heading) + 0.003);
        float grip = bell((p - spout) / (0.055 * scale));
        velocity = mix(velocity, jet, 7.0 * dt * grip);
        poured += 11.0 * dt * grip * grip * grip * grip * vec2(1.0, dye);
    }

    // The pointer drags the fluid along, and gives each dye in turn, in puffs too slow to flash.
    vec2 stir = pointer_velocity / unit;
    float grip = bell(from_stroke(p, centered(pointer, size), stir) / (0.04 * scale));
    float haste = min(length(stir), 0.7);
    velocity = mix(velocity, clamp(stir, -2.0, 2.0), grip * haste);
    float puff = swing(2.5 * time);
    poured += 0.6 * puff * puff * haste * grip * grip * vec2(1.0, 2.0 * swing(0.5 * time));

    // Nothing flows through the walls.
    velocity *= step(1.0, min(gl_FragCoord.xy, size - gl_FragCoord.xy));
    color = vec4(iFrame == 0 ? 0.12 * wave(1.3 * p.yx + vec2(0.1, 0.6)) : velocity, poured);
}
