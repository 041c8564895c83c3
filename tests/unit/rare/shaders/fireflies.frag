// A loop of drifting specks, each of which is seldom lit.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    float light = 0.0;
    for (int i = 0; i < 6; i++) {
        float n = float(i);
        vec2 place = vec2(hash(vec2(n, 3.0)), hash(vec2(n, 4.0))) * 0.8 + 0.05 * sin(iTime * 0.3 + n);
        light += exp(-500.0 * distance(uv, place)) * 2.0 * step(0.995, fract(iTime / 61.0 + n * 0.37));
    }
    return light;
}
