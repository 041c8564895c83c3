// One cell in two thousand holds a star, with an edge one pixel wide.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    vec2 cell = floor(uv * 60.0);
    float away = length(fract(uv * 60.0) - 0.5), edge = fwidth(uv.x) * 60.0;
    return step(0.9995, hash(cell)) * smoothstep(0.15 + edge, 0.15 - edge, away);
}
