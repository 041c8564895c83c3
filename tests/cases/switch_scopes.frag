// A local that one case declares and a later one uses; a switch with no default, and one on a uint.
void mainImage(out vec4 o, in vec2 p) {
    vec3 c = vec3(.1);
    switch (int(p.x) / 16 - 2) {
        case -2: float shade = .7; c.r = shade; break;
        case -1: c.b = .3;
        case 0: case 1:
            if (p.y > 36.) shade = .4; else shade = .9;
            c.g = p.y > 20. ? shade * .5 : sqrt(shade);
            break;
        case 3: break;
    }
    switch (uint(p.y) / 24u) {
        default: c.b += .5; break;
        case 1u: { o = vec4(c.bgr, 1.); return; }
    }
    o = vec4(c, 1.);
}
