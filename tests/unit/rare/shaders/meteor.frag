// A hash picks one stretch of three seconds in a hundred, and a path for it.
#include "sky.glsl"
float segment(vec2 p, vec2 a, vec2 b) {
    vec2 along = b - a;
    return length(p - a - along * clamp(dot(p - a, along) / dot(along, along), 0.0, 1.0));
}
float thing(vec2 uv, vec2 at) {
    float stretch = floor(iTime / 3.0), age = fract(iTime / 3.0) * 6.0;
    if (hash(vec2(stretch, 1.0)) < 0.99 || age > 1.0) return 0.0;
    vec2 head = vec2(hash(vec2(stretch, 2.0)) * 0.4, 0.9) + age * vec2(0.3, -0.4);
    return smoothstep(0.003, 0.001, segment(uv, head, head - vec2(0.015, -0.02)));
}
