// Two pairs of steps that cancel but for a thin line and a short while.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    float line = step(0.5, uv.y) - step(0.502, uv.y);
    float began = step(300.0, iTime), ended = step(300.3, iTime);
    return line * (began - ended);
}
