// Derivatives point right and up, in every language.
void mainImage(out vec4 o, in vec2 p) {
    vec2 u = p / iResolution.xy, wave = sin(u * 5.);
    o = vec4(dFdx(wave.x) * 10. + .5, dFdy(wave).y * 6. + .5, fwidth(wave.x + wave.y) * 8., 1.);
}
