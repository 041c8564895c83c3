#version 330 core
// Desktop GLSL, kept to what ES 3.00 also takes so that a browser can tell the truth about it.
uniform vec2 res;
uniform float t;
out vec4 FragColor;
void main() {
    vec2 u = gl_FragCoord.xy / res;
    FragColor = vec4(u, 0.5f + 0.5f * sin(t + u.x), 1.0f);
}
