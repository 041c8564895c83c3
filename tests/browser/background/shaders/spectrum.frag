// Every hue from black to white, with numbers out of range at both ends.
uniform vec2 size;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec3 hue = cos(6.2832 * (uv.x + vec3(0.0, 0.33, 0.67)));
    gl_FragColor = vec4(0.5 * hue + mix(-0.6, 1.6, uv.y), 1.0);
}
