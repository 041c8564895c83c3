// Flashes eight times a second.
uniform float time;

void main() {
    gl_FragColor = vec4(vec3(step(0.5, fract(time * 8.0))), 1.0);
}
