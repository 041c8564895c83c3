// Sine hashes in the forms that shaders use, side by side.
float scalar(float n) { return fract(sin(n) * 41213.37); }
float plane(vec2 p) { return fract(sin(dot(p, vec2(17.3191, 91.733))) * 35714.123); }
vec2 pair(vec2 p) { return fract(sin(p * mat2(131.7, 297.3, 251.9, 177.1)) * 28411.7); }

float noise(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p)), e = vec2(1, 0);
    return mix(mix(plane(i), plane(i + e), f.x), mix(plane(i + e.yx), plane(i + 1.0), f.x), f.y);
}

float pick(int band, vec2 p) {
    vec2 cell = floor(p), k = vec2(113.3, 271.9);
    switch (band) {
    case 0: return noise(p);
    case 1: return pair(cell + 0.5).y;
    case 2: return scalar(dot(cell, k));
    case 3: return mod(cos(cell.x * 7.13 + cell.y * 51.7) * 9173.3 + 0.1, 1.0);
    case 4: return 0.5 + 0.5 * sin(sin(dot(cell, k)) * 38711.3 + iTime);
    default: return fract(sin(dot(p - fract(p), k)) * 5531.9);
    }
}

void mainImage(out vec4 color, vec2 at) {
    color = vec4(pick(int(at.x) / 22, at / 4.0 + vec2(-9.0, iTime)));
}
