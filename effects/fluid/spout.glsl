#include <scrim/shape.glsl>

// Where the spout of dye `index` has wandered to, on a canvas of that size.
vec2 spout_at(float index, float t, vec2 canvas) {
    vec2 broad = wave(vec2(0.043, 0.056) * t + index * vec2(0.33, 0.41));
    vec2 fine = wave(vec2(0.114, 0.138) * t + index * vec2(0.57, 0.29) + vec2(0.25, 0.0));
    return centered(canvas, canvas) * (0.62 * broad + 0.24 * fine);
}
