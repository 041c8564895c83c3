// A dot of a few pixels, lit for 0.4 seconds in 17.
void mainImage(out vec4 color, vec2 pixel) {
    bool is_near = distance(pixel, iResolution.xy * vec2(0.31, 0.72)) < 2.5;
    color = vec4(is_near && mod(iTime, 17.0) < 0.4 ? 1.0 : 0.0);
}
