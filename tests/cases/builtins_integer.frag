// Integers: wrapping, shifts, conversions, reinterpreted bits and packing.
uvec3 column(int which, uint u, int i) {
    vec2 v = vec2(u++, i) / 80.;
    if (bool(i & 1) && all(bvec2(ivec2(i, u)))) u--;
    switch (which) {
        case 0: return uvec3(u * 2654435761u >> 24, ~u, u << 3 ^ u >> 1);
        case 1: return uvec3(ivec3(abs(i) * 6, sign(i) * 90 + 100, -i >> 1));
        case 2: return uvec3(min(u, 40u), max(i, -9), clamp(i, -20, 20)) * 3u;
        case 3: return uvec3(i / 7, u % 9u, (i + 99) % 11) * 20u;
        case 4: return floatBitsToUint(vec3(v, 3.)) >> uvec3(16, 20, 23);
        case 5: return uvec3(uintBitsToFloat(0x43000000u + (u << 16)), intBitsToFloat(floatBitsToInt(v.x) + (8 << 23)), 9);
        case 6: return uvec3(packUnorm2x16(v) >> 8, packSnorm2x16(v) >> 24, packHalf2x16(v) >> 4);
    }
    uint bits = u * 0x03010301u + 0x20002000u;
    return uvec3(unpackUnorm2x16(bits).y * 255., unpackSnorm2x16(bits).x * 127. + 128.,
                 unpackHalf2x16(0x3c00u + u * 13u).x * 120.);
}
void mainImage(out vec4 o, in vec2 p) {
    o = vec4(vec3(column(int(p.x) / 16, uint(p.y), int(p.y) - 36) & 255u) / 255., 1.);
}
