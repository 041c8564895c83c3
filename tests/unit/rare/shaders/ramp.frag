// Only sums, products and abs: a dot that comes after 25 minutes.
#include "sky.glsl"
float thing(vec2 uv, vec2 at) {
    float height = 1.0 - 300.0 * length(uv - 0.4), since = iTime - 1500.0;
    return 0.25 * (height + abs(height)) * (1.0 + since / (1.0 + abs(since)));
}
