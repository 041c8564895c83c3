// A dot in the last minute of the year.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    bool is_eve = iDate.y == 11.0 && iDate.z == 31.0 && iDate.w > 86340.0;
    return is_eve ? step(length(uv - 0.4), 0.004) : 0.0;
}
