#version 300 es
// Turing's pattern: growth helps itself nearby and holds itself back further off.
// Red is the growth, from -1 to 1, then come its slope and how fertile the ground is.
// pass: size 192, bits 16
precision highp float;
precision highp int;

#include <scrim/random.glsl>
#include <scrim/shape.glsl>
#include <scrim/step.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform int iFrame;
uniform sampler2D growth; // = growth.frag

uniform float scale;
uniform float speed;
uniform float amount;

out vec4 color;

const int TAPS = 7;

// Waves of one length from every side already make a maze, which the first steps only tidy.
float first_growth(vec2 at) {
    float sum = 0.0;
    for (float i = 0.0; i < 13.0; i++) {
        sum += wave(dot(at, rotation(i / 26.0)[0]) + random(vec2(i, 5.0)));
    }
    return sum * inversesqrt(sum * sum + 9.0);
}

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    float t = time * speed;
    float dt = STEP * speed;
    float reach = 0.0135 * scale * sqrt(size.x * size.y);
    vec2 from = gl_FragCoord.xy + 0.5 * dt * reach * wave(0.9 * p.yx + 0.01 * t);

    vec3 near = vec3(0.0);
    float far = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 way = rotation(float(i) / float(TAPS))[0];
        near += vec3(1.0, 2.0 * way) * texture(growth, (from + 0.55 * reach * way) / size).x;
        far += texture(growth, (from - 2.0 * reach * way) / size).x;
    }
    near /= float(TAPS);
    far /= float(TAPS);

    // Stripes break into spots on poor ground, and die on the poorest. The pointer feeds them.
    vec2 bent = p + 0.13 * wave(0.8 * p.yx + vec2(0.017, -0.013) * t);
    float fertile = 0.8 * wave(0.35 * bent.x - 0.6 * bent.y + 0.008 * t - 0.06);
    float touch = pointer_presence * bell((p - centered(pointer, size)) / 0.2);
    fertile = mix(fertile + 2.0 * amount - 1.0, 0.9, touch);
    float urge = 2.4 * near.x - 1.7 * far + 1.05 * min(fertile - 0.2, 0.0);
    float settled = urge * inversesqrt(1.0 + urge * urge);
    float own = mix(texture(growth, from / size).x, settled, min(18.0 * dt, 1.0));

    if (iFrame == 0) {
        own = first_growth(gl_FragCoord.xy / (3.8 * reach)) + 2.2 * min(fertile - 0.1, 0.0);
    }
    color = vec4(own, near.yz, fertile);
}
