// Fine detail that never moves, under a tint that does.
#include "glow.glsl"
uniform float depth; // = 3 [0, 9]

void mainImage(out vec4 color, vec2 pixel) {
    float detail = glow(pixel / iResolution.y + depth * grain(pixel), 0.0);
    color = vec4(detail * (0.6 + 0.4 * cos(iTime + vec3(0, 2, 4))), 1.0);
}
