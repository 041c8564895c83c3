// Half-transparent red on the left, and nothing on the right.
uniform vec2 size;

void main() {
    if (gl_FragCoord.x > size.x / 2.0) discard;
    gl_FragColor = vec4(0.5, 0.0, 0.0, 0.5);
}
