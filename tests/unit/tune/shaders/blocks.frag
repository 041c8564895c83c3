// Fine detail at rest, in which whole blocks light up near a moving point.
#include "glow.glsl"

void mainImage(out vec4 color, vec2 pixel) {
    vec2 center = (floor(pixel / 40.0) + 0.5) * 40.0 / iResolution.y;
    float lift = smoothstep(0.25, 0.0, distance(center, vec2(0.5 + 0.3 * sin(iTime), 0.3)));
    color = vec4(vec3(glow(pixel / iResolution.y + grain(pixel), 4.0 * lift)), 1.0);
}
