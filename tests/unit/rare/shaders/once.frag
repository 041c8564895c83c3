// A bell curve in time and in space: once, for half a second, after 20 minutes.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    vec2 away = uv - vec2(0.35, 0.2);
    float since = iTime - 1234.0;
    return exp(-8e4 * dot(away, away) - 20.0 * since * since);
}
