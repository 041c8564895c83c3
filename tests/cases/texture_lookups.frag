// Every way to read a texture, through an argument, beyond its edges and at several levels.
vec4 column(int which, sampler2D image, vec2 u, vec4 plain, vec4 biased) {
    switch (which) {
        case 0: return plain;
        case 1: return biased;
        case 2: return textureLod(image, u, u.y + 1.);
        case 3: return textureGrad(image, u, vec2(.1, 0.), vec2(0., .1));
        case 4: return texelFetch(image, ivec2(fract(u) * vec2(textureSize(image, 1))), 1);
        case 5: return texelFetchOffset(image, ivec2(fract(u) * 20.), 0, ivec2(5, 3));
        case 6: return textureLodOffset(image, u, 1., ivec2(-4, 3));
    }
    return textureProjLod(image, vec4(u, 9., 2.), 0.);
}
void mainImage(out vec4 o, in vec2 p) {
    vec2 u = p / iResolution.xy * 1.5 - .253;
    vec4 plain = mix(textureOffset(iChannel0, u, ivec2(7, -2)), textureProj(iChannel2, vec3(u, .9)), .4);
    vec4 biased = texture(iChannel1, u * iChannelResolution[1].xy / 64., 2.);
    o = column(int(p.x) / 16, iChannel0, u, plain, biased);
}
