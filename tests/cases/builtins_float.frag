// Every lane-by-lane function of floats, one to a column, inside its domain.
vec3 column(int which, vec3 v) {
    vec3 s = v * 2. - 1.;
    switch (which) {
        case 0: return sin(s * 5.) * cos(v.yzx * 3.) + .3;
        case 1: return tan(v) * .5;
        case 2: return vec3(asin(v.x), acos(s.y) / 3., atan(s.z * 4.) + .5);
        case 3: return atan(s, s.yzx + .013) / 7. + .5;
        case 4: return vec3(sinh(v.x), cosh(s.y) - 1., tanh(s.z * 3.));
        case 5: return vec3(asinh(v.x), acosh(1. + v.y), atanh(v.z * .8));
        case 6: return vec3(radians(v.x * 50.), degrees(v.y) / 60., inversesqrt(1. + v.z * 9.));
        case 7: return pow(v, vec3(2.2, .5, 3.)) * exp(-v) + exp2(v - 3.);
        case 8: return log(1. + v) * log2(1.5 + v.zxy) * sqrt(v.yzx);
        case 9: return abs(s) * .5 + sign(s + .01) * .2 + .2;
        case 10: return vec3(floor(s.x * 2.9), ceil(s.y * 2.9), trunc(s.z * 2.9)) / 6. + .5;
        case 11: return vec3(round(s.x * 2.9), roundEven(s.y * 2.9), fract(s.z * 2.9) * 3.) / 6. + .5;
        case 12: return min(v, .7) * max(v.zxy, vec3(.3, .4, .5)) + clamp(s, .1, .3);
        case 13: return mix(v, v.yzx, .3) * mix(vec3(1.), v, greaterThan(s, vec3(.1)));
        case 14: return step(.41, v) * .3 + smoothstep(vec3(.1, .2, .3), vec3(.9), v) * .6;
    }
    vec3 whole, part = modf(s * 2.9, whole);
    return part * .2 + whole * .1 + .5 + vec3(isnan(s)) + vec3(isinf(s));
}
void mainImage(out vec4 o, in vec2 p) {
    float y = p.y / iResolution.y;
    o = vec4(column(int(p.x) / 8, vec3(y, fract(p.x / 8.), 1. - y * y)), 1.);
}
