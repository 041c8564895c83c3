// A hairline on the densest screens, when held upright.
#include "sky.glsl"
uniform float pixel_ratio;
float thing(vec2 uv, vec2 at) {
    if (pixel_ratio < 2.9 || iResolution.x > iResolution.y) return 0.0;
    return clamp(1.5 - abs(at.y - 100.5), 0.0, 1.0);
}
