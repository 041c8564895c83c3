#version 300 es
// Three dyes swirl through a fluid that the pointer stirs.
precision highp float;
precision highp int;

uniform vec2 size;
uniform sampler2D dye; // = fluid/dye.frag

uniform vec3 paper;   // = #fcfaff dark #05040c
uniform vec3 ink;     // = #8c80ff dark #5838ff
uniform vec3 accent;  // = #ff6c9c dark #d81468
uniform vec3 tint;    // = #38c8f0 dark #006cd8
uniform float scale;  // = 1 [0.4, 2.5]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]; how long the dye lasts

// preset fire: paper = #fffaf2 dark #0a0402; ink = #ff8850 dark #c43404;
//     accent = #ffc030 dark #9c5c00; tint = #ff7898 dark #a80c48; speed = 1.3
// preset reef: paper = #f4fdfb dark #02080c; ink = #38ccb0 dark #007c6c;
//     accent = #60a8ff dark #0c58e0; tint = #c8e060 dark #4c28c0; amount = 0.85

out vec4 color;

void main() {
    // Dye clings to the walls, which are kept just out of sight.
    vec4 found = texture(dye, 0.012 + 0.976 * gl_FragCoord.xy / size);
    // Squares let the strongest dye lead, so that a mixture does not turn grey.
    vec3 share = found.rgb * found.rgb + 1e-6;
    vec3 hue = mat3(ink, accent, tint) * share / (share.r + share.g + share.b);
    float dense = found.r + found.g + found.b;
    float cover = dense * inversesqrt(dense * dense + 0.3) * (0.85 + found.a);
    color = vec4(mix(paper, hue, clamp(cover, 0.0, 1.0)), 1.0);
}
