// Functions of whole vectors and matrices, with scalars where they are allowed.
vec3 column(int which, vec3 a, vec3 b) {
    mat3 m = mat3(a + 1., b, vec3(.2, -.4, 1.5));
    mat2x3 wide = outerProduct(a, b.xy);
    vec3 n = normalize(b);
    switch (which) {
        case 0: return vec3(length(a), distance(a, b), dot(a, b)) * .4;
        case 1: return cross(a, b) * .5 + .5;
        case 2: return reflect(a, n) * .4 + .5;
        case 3: return refract(normalize(a), n, 1.2) * .4 + .5;
        case 4: return faceforward(n, a - .6, b) * .4 + .5;
        case 5: return vec3(length(a.x - .5), distance(a.x, b.y), dot(a.x, b.x) * normalize(b.z));
        case 6: return vec3(reflect(a.x, 1.), refract(a.y, -1., .5), faceforward(a.x, b.x, a.y)) * .3 + .5;
        case 7: return wide * b.yz * .5 + vec3(transpose(wide) * a, 0.) * .2;
        case 8: return a * m * .2 + transpose(m) * b * .1;
        case 9: return vec3(determinant(m), determinant(mat2(m)), determinant(mat4(m))) * .1 + .5;
        case 10: return matrixCompMult(m, m + .5)[1] * .4 + (-m / 4.)[0] + .5;
        case 11: return (mat3(a.x) * 2. - m * .1)[int(a.y * 2.9)] + .3;
        case 12: return vec3(any(lessThan(a, b)), all(greaterThanEqual(a, b * .5)), a == b.zyx);
        case 13: return vec3(not(lessThanEqual(a, b))) * .6 + vec3(notEqual(ivec3(a * 3.), ivec3(1))) * .3;
        case 14: return vec3(mat4x2(a, b, a.xy) * vec4(b, 1.) * .3, float(m == m) - float(m != m * a.x) * .5);
    }
    m++;
    return inverse(m + mat3(3.))[0] + .4;
}
void mainImage(out vec4 o, in vec2 p) {
    float y = p.y / iResolution.y, x = fract(p.x / 8.);
    o = vec4(column(int(p.x) / 8, vec3(y, x, .3), vec3(.8 - x, y * y + .1, .6)), 1.);
}
