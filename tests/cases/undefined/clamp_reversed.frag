// The value is where the upper bound belongs.
void mainImage(out vec4 color, vec2 at) {
    color = vec4(clamp(0.0, 1.0, at.x / iResolution.x));
}
