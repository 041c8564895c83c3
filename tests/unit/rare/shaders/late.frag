// First appears after 47 minutes, and never with a branch.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    return smoothstep(2820.0, 2825.0, iTime) * (1.0 - smoothstep(0.002, 0.004, length(uv - 0.4)));
}
