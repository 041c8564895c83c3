// One function draws a large dim moon and a tiny bright star.
#include "sky.glsl"
float disc(vec2 uv, vec2 centre, float radius) {
    return smoothstep(radius, 0.0, distance(uv, centre));
}
float thing(vec2 uv, vec2 at) {
    return 0.1 * disc(uv, vec2(0.5, 0.3), 2.0) + disc(uv, vec2(0.2, 0.8), 0.004);
}
