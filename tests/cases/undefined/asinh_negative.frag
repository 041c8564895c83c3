// Odd about the middle of the picture, out to a million each way.
void mainImage(out vec4 color, vec2 at) {
    color = vec4(0.5 + asinh((at.x / iResolution.x - 0.5) * 2e6) / 30.0);
}
