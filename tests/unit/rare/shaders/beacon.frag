// Lit for 0.4 seconds in 17.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    return mod(iTime + 4.0, 17.0) < 0.4 && distance(uv, vec2(0.3, 0.7)) < 0.004 ? 1.0 : 0.0;
}
