// Arguments are copies: one variable passed twice, a lane, an item chosen by a side effect, and
// variables that share the names of a compiler's temporaries.
void trade(inout float a, inout float b) { float param = a; a = b; b = param; }
float grow(vec2 v, inout vec2 w) { w *= .5; v.x += w.y; return v.x; }
void nest(inout vec2 v) { trade(v.x, v.y); grow(v, v); }
void mainImage(out vec4 o, in vec2 p) {
    vec2 u = p / iResolution.xy, indexable[2] = vec2[](u, 1. - u);
    int i = int(p.x) / 32 % 2;
    nest(indexable[i++]);
    float seen = grow(u, u);
    trade(u.x, indexable[0][i % 2]);
    o = vec4(seen * .6, indexable[0].y, indexable[1].x + u.x * .3, 1.);
}
