// Integer operations that GLSL leaves undefined, a kind to each band.
void mainImage(out vec4 color, vec2 at) {
    int n = int(at.x) / 8 - 8, shades[3] = int[](1, 4, 7), results[6];
    results[0] = 5 / n;
    results[1] = 7 % n;
    results[2] = 64 >> (n * 7);
    results[3] = int(uint(float(n)));
    results[4] = shades[n];
    results[5] = int(atan(float(n / 4), 0.0 * at.y));
    color = vec4(float(results[int(at.y) / 12] & 7) / 7.0);
}
