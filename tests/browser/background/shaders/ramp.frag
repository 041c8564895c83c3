// A gradient that spans one step of an eight-bit colour.
uniform vec2 size;

void main() {
    gl_FragColor = vec4(vec3(100.0 + gl_FragCoord.x / size.x) / 255.0, 1.0);
}
