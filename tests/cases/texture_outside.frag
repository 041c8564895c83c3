// A fetch outside the texture gives zero.
void mainImage(out vec4 o, in vec2 p) {
    o = texelFetch(iChannel0, ivec2(p * 4.) - 90, 0);
}
