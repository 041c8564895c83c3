// A high power of a sine times the peak of a quotient.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    vec2 away = uv - vec2(0.25, 0.6);
    return pow(0.5 + 0.5 * sin(iTime * 0.2), 4000.0) / (1.0 + 2e5 * dot(away, away));
}
