#version 300 es
// A Shadertoy shader pasted with another host's declarations and wrapper around it.
precision highp float;
uniform vec3 iResolution;
uniform float iTime;
uniform samplerCube iChannel1;
out vec4 outColor;
void mainImage(out vec4 color, in vec2 p);
void main() { mainImage(outColor, gl_FragCoord.yx); }
void mainImage(out vec4 color, in vec2 p) { color = vec4(p / iResolution.yx, fract(iTime * .1), 1.); }
