// Only maxima: the tip of a cone rises above zero for a moment.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    return max(0.0, 1.0 - 250.0 * length(uv - vec2(0.2, 0.5))) * max(0.0, 500.0 * sin(iTime * 0.1) - 499.0);
}
