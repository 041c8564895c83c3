// A disc with a hard edge races over a smooth ground, and a derivative shades the ground.
#include "glow.glsl"

void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.y;
    float ground = glow(uv, iTime);
    float disc = step(distance(uv, vec2(0.5 + 0.3 * sin(iTime * 4.0), 0.35)), 0.25);
    color = vec4(ground, disc, 0.5 + 0.3 * dFdy(ground) * iResolution.y, 1.0);
}
