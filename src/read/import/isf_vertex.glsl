// Runs both stages of an ISF shader: see isf_vertex.c.
#undef main

void isf_add_corner(vec2 isf_corner, vec2 isf_place) {
    isf_FragNormCoord = isf_corner;
    isf_vertex_main();
    vec2 isf_near = mix(1.0 - isf_place, isf_place, isf_corner);
    ISF_ADD(isf_near.x * isf_near.y)
}

void main() {
    vec2 isf_place = isf_FragNormCoord;
    isf_add_corner(vec2(0, 0), isf_place);
    isf_add_corner(vec2(1, 0), isf_place);
    isf_add_corner(vec2(0, 1), isf_place);
    isf_add_corner(vec2(1, 1), isf_place);
    ISF_KEEP
    isf_FragNormCoord = isf_place;
    isf_fragment_main();
}
