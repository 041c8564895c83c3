// A spark while a press is held in the bottom left corner.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    float is_held = step(0.5, iMouse.z) * step(length(iMouse.xy), 30.0);
    return is_held * exp(-0.1 * dot(at - 200.0, at - 200.0));
}
