// A whole multiple leaves nothing, though these divisors' reciprocals round down.
void mainImage(out vec4 o, in vec2 p) {
    vec3 divisors = vec3(41., 47., 55.);
    o = vec4(mod(floor(p.x) * divisors, divisors) * .01 + p.y / iResolution.y * .4, 1.);
}
