#version 300 es
// GLSL ES 3.00 with parameters, a varying, discard and an early return. Größe, 色, </script> and `.
precision highp float;
uniform vec2 uResolution;
uniform float rings; // = 5 [1, 20]
uniform vec3 tint;   // = #e08030
uniform int sides;   // = 3
uniform bool is_lit; // = true
in vec2 v_uv;
layout(location = 0) out vec4 result;
void main() {
    float r = length(v_uv - .5) * rings;
    if (int(r) == sides - 2) discard;
    result = vec4(tint * fract(r), 1.);
    if (gl_FragCoord.x > uResolution.x * .5 || !is_lit) return;
    result.b = gl_FrontFacing ? gl_FragCoord.z * gl_FragCoord.w : 0.;
}
