// An `out` argument that is not set, or only partly set, comes back as zero.
float shared_value = 1.;
void maybe(float x, out float value) { if (x > .5) value = .6; }
void partly(out vec2 value) { value.x = .3; }
void mainImage(out vec4 o, in vec2 p) {
    vec2 uv = p / iResolution.xy, pair = vec2(1.);
    float single = 1.;
    maybe(uv.x, single);
    maybe(uv.y, shared_value);
    partly(pair);
    o = vec4(single, shared_value, pair.x + pair.y, 1.);
}
