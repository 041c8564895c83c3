// Too sharp for any plan, and hundreds of operations a pixel.
uniform float time;

void main() {
    uint hash = uint(gl_FragCoord.x + 4096.0 * gl_FragCoord.y + 0.01 * time);
    for (int i = 0; i < 150; i++) hash = (hash ^ hash >> 15) * 2654435761u + uint(time * 60.0);
    gl_FragColor = vec4(vec3(0.5 + float(hash >> 28) / 100.0), 1.0);
}
