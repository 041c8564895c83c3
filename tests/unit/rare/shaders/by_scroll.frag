// A dot at one point of the page's scroll, while the pointer moves fast.
#include "sky.glsl"
uniform float scroll_progress;
uniform vec2 pointer_velocity;
float thing(vec2 uv, vec2 at) {
    float is_on = step(abs(scroll_progress - 0.8), 0.005) * step(3000.0, length(pointer_velocity));
    return is_on * step(distance(uv, vec2(0.3, 0.6)), 0.004);
}
