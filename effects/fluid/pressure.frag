#version 300 es
// The pressure that keeps the fluid from being squeezed, and beside it the flow's curl.
// Each step starts from the last one's answer, so that a few rounds of Jacobi's method are enough.
// pass: size 96, bits 16, repeat 4
precision highp float;
precision highp int;

uniform vec2 size;
uniform sampler2D flow;     // = flow.frag
uniform sampler2D pressure; // = pressure.frag

out vec4 color;

vec2 beside(sampler2D grid, vec2 offset) {
    return texture(grid, (gl_FragCoord.xy + offset) / size).xy;
}

void main() {
    vec2 across = beside(flow, vec2(1, 0)) - beside(flow, vec2(-1, 0));
    vec2 up = beside(flow, vec2(0, 1)) - beside(flow, vec2(0, -1));
    float around = beside(pressure, vec2(1, 0)).x + beside(pressure, vec2(-1, 0)).x +
                   beside(pressure, vec2(0, 1)).x + beside(pressure, vec2(0, -1)).x;
    float divergence = 0.5 * (across.x + up.y);
    color = vec4(0.25 * (0.99 * around - divergence), 0.5 * (across.y - up.x), 0.0, 0.0);
}
