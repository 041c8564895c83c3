#version 300 es
// How much there is of each dye, and in alpha how the light falls on its folds.
// pass: size 384, bits 16
precision highp float;
precision highp int;

#include <scrim/shape.glsl>
#include <scrim/step.glsl>

uniform vec2 size;
uniform int iFrame;
uniform sampler2D flow; // = flow.frag
uniform sampler2D dye;  // = dye.frag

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
    float dt = STEP * speed;
    vec4 stream = texture(flow, gl_FragCoord.xy / size);
    vec2 from = gl_FragCoord.xy - dt * sqrt(size.x * size.y) * stream.xy;
    vec3 own = texture(dye, from / size).rgb;
    vec3 beside = texture(dye, (from + vec2(-0.7, 1.4)) / size).rgb;
    float light = dot(own - beside, vec3(4.5)) / (dot(own + beside, vec3(1.0)) + 0.3);

    // Fresh dye takes the place of the old, so that colours stay pure.
    own *= max(1.0 - dt * (0.5 - 0.44 * amount) - 0.4 * stream.z, 0.0);
    own += max(stream.z - abs(stream.w - stream.z * vec3(1, 0, 2)), 0.0);
    color = vec4(own, light);
    if (iFrame == 0) {
        color = vec4(first_dye(centered(gl_FragCoord.xy, size)), 0.0);
    }
}
