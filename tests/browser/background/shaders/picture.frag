// An image as it is on the left, and small enough to need its mipmaps on the right.
void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    vec4 far = texture(iChannel0, uv * 16.0);
    vec4 near = texture(iChannel0, uv * vec2(2.0, 1.0));
    color = uv.x < 0.5 ? near : far;
}
