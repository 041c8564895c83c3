// Each step draws one more row, from the bottom.
// pass: size 32x16, bits 16, keep
void mainImage(out vec4 color, vec2 pixel) {
    if (int(pixel.y) != iFrame) discard;
    color = vec4(pixel.yx / iResolution.yx, iTime, 0);
}
