// Assignments, increments and commas used as values, as the shortest shaders do.
void mainImage(out vec4 o, vec2 p) {
    vec2 u = (p /= iResolution.xy), v;
    float a, b = a = u.x, c = (b *= .5, b + .1);
    (v = u).x > .5 ? v.y *= .5 : c++;
    o.wzyx = vec4(1, c--, v);
    o.xy = o.yx += vec2(a = b = c * .2, --c) * .1;
    o.zx.y *= a + b + .7;
}
