// A ring under a press needs every pixel, and the beacon needs them with no press too.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    float ring = iMouse.z > 0.0 ? smoothstep(2.0, 1.0, abs(distance(at, iMouse.xy) - 60.0)) : 0.0;
    return ring + step(mod(iTime + 4.0, 17.0), 0.4) * step(distance(uv, vec2(0.3, 0.7)), 0.004);
}
