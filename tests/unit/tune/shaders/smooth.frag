// Slow and smooth, until its parameter adds stripes.
#include "glow.glsl"
uniform float stripes; // = 0 [0, 1]

void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.y;
    color = vec4(glow(uv, iTime * 0.02) + stripes * mod(floor(pixel.x), 2.0), uv.y, 0.3, 1.0);
}
