// The pointer's place as red and green.
uniform vec2 mouse;

void main() {
    gl_FragColor = vec4(mouse, 0.0, 1.0);
}
