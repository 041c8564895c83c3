// Björn Ottosson's OKLab, in which a mix of two colours looks evenly between them.
// Convert with to_oklab, mix, and convert back once with from_oklab.

vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow(max((srgb + 0.055) / 1.055, 0.0), vec3(2.4)), step(0.04045, srgb));
}

// Clips what sRGB cannot show.
vec3 from_linear(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 to_oklab(vec3 srgb) {
    vec3 cones = to_linear(srgb) * mat3(0.4122215, 0.5363325, 0.0514460,
                                        0.2119035, 0.6806995, 0.1073970,
                                        0.0883025, 0.2817188, 0.6299787);
    return pow(max(cones, 0.0), vec3(1.0 / 3.0)) * mat3(0.2104543, 0.7936178, -0.0040720,
                                                        1.9779985, -2.4285922, 0.4505937,
                                                        0.0259040, 0.7827718, -0.8086758);
}

vec3 from_oklab(vec3 lab) {
    vec3 roots = lab * mat3(1.0, 0.3963378, 0.2158038,
                            1.0, -0.1055613, -0.0638542,
                            1.0, -0.0894842, -1.2914855);
    return from_linear(roots * roots * roots * mat3(4.0767417, -3.3077116, 0.2309699,
                                                    -1.2684380, 2.6097574, -0.3413194,
                                                    -0.0041961, -0.7034186, 1.7076147));
}

// How light a colour looks, from 0 to 1.
float luma(vec3 srgb) {
    return dot(srgb, vec3(0.299, 0.587, 0.114));
}

// A smooth curve of colour that leaves `a` at 0, passes through `b` at 1/2 and reaches `c` at 1.
vec3 ramp(vec3 a, vec3 b, vec3 c, float t) {
    return mix(mix(a, b, smoothstep(0.0, 0.55, t)), c, smoothstep(0.45, 1.0, t));
}
