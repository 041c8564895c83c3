// A dot of a few pixels over a smooth pass, lit for 0.4 seconds in 17.
uniform sampler2D under; // = smooth.frag

void mainImage(out vec4 color, vec2 pixel) {
    bool is_near = distance(pixel, iResolution.xy * vec2(0.31, 0.72)) < 2.5;
    color = texture(under, pixel / iResolution.xy);
    color += is_near && mod(iTime, 17.0) < 0.4 ? 1.0 : 0.0;
}
