// What WGSL lacks, refuses or spells differently, an operation to each row of pixels.
vec2 kept = vec2(0.2, 0.4);

void swap(inout vec2 v) { v = v.yx; }
float column() { return gl_FragCoord.x / 128.0; }

vec3 pick(int row, float x) {
    vec3 v = vec3(x, 1.0 - x, 0.3 + 0.5 * x);
    mat3 m = mat3(1.5) + outerProduct(v, v.yzx) * 0.3;
    int n = int(x * 40.0);
    float zero = 0.0;
    switch (row) {
    case 0: return inverse(m) * v;
    case 1: return (inverse(mat4(m) + x * 0.1) * vec4(v, 1)).xyw;
    case 2: return vec3(inverse(mat2(m)) * v.xy, determinant(m) * 0.1);
    case 3: return (-matrixCompMult(m, m) / (m + 2.0) + 1.0 - 0.1 / m)[n % 3];
    case 4: return mod(v - 0.5, 0.3) + step(0.5, v) * 0.5;
    case 5: return vec3(reflect(x, 0.6), normalize(x - 0.4), faceforward(0.4, x - 0.6, 1.0)) + 0.2;
    case 6: return vec3(refract(-x, 1.0, 0.5) + 1.2, dot(x, x), float(-uint(n) >> 28) / 16.0);
    case 7: return vec3(ivec3(n) << ivec3(0, 1, 2) & 31) / 31.0;
    case 8: return vec3(bvec3(x < 0.3, x > 0.6, isinf(x / zero)));
    case 9: return vec3(min(x, 1.0 / 0.0), max(x, -1.0 / 0.0), min(x, 3.4028234e38));
    case 10: return vec3(smoothstep(0.8, 0.2, x), smoothstep(0.5, 0.5, x), clamp(x, 0.7, 0.3));
    case 11: v.zx.y = 0.9; v.zy[n & 1] *= 0.5; return v;
    case 12: swap(kept); swap(m[n % 3].zx); return m[0] * kept.x;
    case 13: return vec3(column(), min(x, uintBitsToFloat(0x7f800000u)), float(n > -2147483648));
    case 14: if (x > 0.5) discard; return v;
    case 15: return x > 0.5 ? vec3(fwidth(x) * 64.0) : v;
    default:
        for (int i = 0, j = n; i < j; i++, j--) {
            if (i == 2) continue;
            float counts[20];
            counts[i] += 0.03;
            v.x -= counts[i] + counts[0];
        }
        return v;
    }
}

void mainImage(out vec4 color, vec2 at) {
    color = vec4(pick(int(at.y) / 4, at.x / 128.0), 1);
}
