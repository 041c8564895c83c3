#version 300 es
// Stripes and spots grow by reaction and diffusion, and thrive near the pointer.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform sampler2D growth; // = coral/growth.frag

uniform vec3 paper;   // = #fff4ec dark #0c0716
uniform vec3 ink;     // = #ff8070 dark #d02458
uniform vec3 accent;  // = #ffb860 dark #5030c8
uniform float scale;  // = 1 [0.6, 2]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]; of the ground that it covers

// preset moss: paper = #f4f8ec dark #050c08; ink = #58b888 dark #14784c;
//     accent = #d0dc68 dark #1c5c84; scale = 0.7; amount = 0.7
// preset leopard: paper = #f8f4ff dark #0a0614; ink = #9c8cff dark #5c3ce0;
//     accent = #ff9cc8 dark #b82478; scale = 1.4; amount = 0.3

out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec4 found = texture(growth, uv);
    float height = found.x;
    float rise_in_a_pixel = 110.0 * inversesqrt(size.x * size.y) / scale;
    float body = inside(-height, 2.0 * rise_in_a_pixel);
    float light = dot(found.yz, vec2(0.6, -0.8));

    vec3 ground = to_oklab(paper);
    vec3 hue = mix(to_oklab(accent), to_oklab(ink), smoothstep(-0.5, 0.4, found.w - 0.25 * light));
    vec3 around = mix(ground, hue, 0.16 * smoothstep(-1.0, 0.2, height - 0.6 * light));
    // Light adds colour on a dark ground, and takes it away on a light one.
    float lightward = luma(paper) > 0.5 ? -1.0 : 1.0;
    vec3 raised = mix(ground, hue, clamp(0.72 + 0.35 * lightward * light, 0.0, 1.0));
    color = vec4(from_oklab(mix(around, raised, body)), 1.0);
}
