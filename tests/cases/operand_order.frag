// A variable is read when its operation runs, after any later operand has changed it.
float seed;
float next() { return seed += .1; }
float halve(inout float x) { return x *= .5; }
void mainImage(out vec4 o, vec2 p) {
    float a = .3 * p.y / iResolution.y, r;
    vec2 v = vec2(a, .2);
    seed = a;
    switch (int(p.x / iResolution.x * 12.)) {
    case 0: r = vec2(a, a *= 2.).x; break;
    case 1: r = vec2(v.x, v.x *= 2.).x; break;
    case 2: r = vec3(v, v.x *= 2.).x; break;
    case 3: r = vec3(v.yx, v.x *= 2.).y; break;
    case 4: r = min(a, 9. + (a *= 2.)); break;
    case 5: r = a + (a *= 2.); break;
    case 6: r = vec2(a, a++).x * .5; break;
    case 7: r = dot(vec2(a++, a++), vec2(.7, .1)); break;
    case 8: r = seed + next(); break;
    case 9: r = a + halve(a); break;
    case 10: r = (v.y = a) + (a = .1); break;
    default: v.xy = v.yx; r = v.y;
    }
    o = vec4(r, a, v.x, 1);
}
