#version 300 es
// A drop of glass glides over your picture, and follows the pointer.
precision highp float;
precision highp int;

#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform vec2 pointer_velocity;
uniform sampler2D picture;

uniform vec3 paper;   // = #f4f4f8 dark #08080f
uniform vec3 ink;     // = #8fb4ff dark #1c4ce0
uniform vec3 accent;  // = #ffb48c dark #bd4218
uniform float scale;  // = 1 [0.4, 2.5]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 1 [0, 1]; how large the drop stays without the pointer

// preset hover: amount = 0
// preset loupe: scale = 0.6; speed = 0.4

out vec4 color;

vec3 seen_at(vec2 pixel) {
    return picture_or_bands(picture, pixel / size, 0.0, paper, ink, accent);
}

void main() {
    float t = time * speed;
    float unit = sqrt(size.x * size.y);
    vec2 resting = size * (0.5 + vec2(0.24, 0.16) * wave(vec2(0.031, 0.043) * t + vec2(0.0, 0.03)));
    vec2 offset = gl_FragCoord.xy - mix(resting, pointer, pointer_presence);
    float radius = max(0.2 * scale * unit * mix(amount, 1.0, pointer_presence), 1e-3);

    // The drop stretches along its way, and wobbles.
    vec2 haste = pointer_velocity / (length(pointer_velocity) + unit);
    vec2 q = offset / radius;
    q += 0.35 * (dot(haste, haste) * q - 2.0 * dot(q, haste) * haste);
    q += 0.03 * wave(0.33 * q.yx + vec2(0.17, -0.13) * t);
    float reach = length(q);
    float body = inside((reach - 1.0) * radius, 1.5);

    float shadow = bell(max(length(q + vec2(-0.05, 0.14)) - 0.85, 0.0) / 0.22);
    vec3 seen = seen_at(gl_FragCoord.xy) * (1.0 - 0.22 * shadow);
    if (body > 0.0) {
        // The middle magnifies. The rim bends light hard, and blue more than red.
        float rim = 1.0 - sqrt(max(1.0 - pow(min(reach, 1.0), 5.0), 0.0));
        vec2 middle = gl_FragCoord.xy - 0.3 * offset;
        vec2 bent = 0.85 * rim * offset;
        vec3 through = vec3(seen_at(middle + 0.9 * bent).r, seen_at(middle + bent).g,
                            seen_at(middle + 1.1 * bent).b);
        float facing = dot(q, vec2(-0.6, 0.8));
        through = mix(through, mix(ink, accent, smoothstep(-1.0, 1.0, -facing)), 0.3 * rim);
        float shine = min(facing * facing * facing * facing, 1.0) * (facing > 0.0 ? 1.0 : 0.55);
        through = mix(through, vec3(1.0), 0.04 + 0.9 * shine * smoothstep(0.25, 0.65, rim));
        seen = mix(seen, through, body);
    }
    color = vec4(seen, 1.0);
}
