// Four common steps, whose product is three pixels wide.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    vec2 inside = step(vec2(201.0, 150.0), at) * step(at, vec2(204.0, 153.0));
    return inside.x * inside.y;
}
