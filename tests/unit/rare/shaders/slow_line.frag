// A thin line that takes a quarter of an hour to fade in.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    return smoothstep(1500.0, 2500.0, iTime) * smoothstep(0.003, 0.0, abs(uv.y - 0.5 - 0.1 * sin(uv.x * 9.0)));
}
