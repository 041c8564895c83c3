// Grain at every pixel, over a smooth value that moves.
#include "glow.glsl"

void mainImage(out vec4 color, vec2 pixel) {
    vec3 tone = vec3(0.9, 0.6, 0.3) * glow(pixel / iResolution.y, iTime);
    tone.g += 0.2 * grain(pixel);
    color = vec4(tone, 1.0);
}
