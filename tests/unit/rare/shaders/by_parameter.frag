// A dot that only the top of a parameter's range brings on.
#include "sky.glsl"
uniform float mood; // = 0.2 [0, 1]
float thing(vec2 uv, vec2 at) {
    return step(0.93, mood) * step(mood, 0.95) * step(distance(uv, vec2(0.3)), 0.004);
}
