// Random numbers from integer arithmetic, which gives the same bits on every GPU.

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x9e3779b1u;
    return (bits ^ (bits >> 15)) * 0x85ebca6bu;
}

// 32 random bits for a cell of a grid. `cell` holds whole numbers.
uint random_bits(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell));
    return scramble(bits.x * 0x27d4eb2fu + bits.y * 0x165667b1u + 0x3c6ef372u);
}

// A number from 0 to 1 for a cell.
float random(vec2 cell) {
    return float(random_bits(cell) >> 8) / 16777216.0;
}

// Four such numbers, in steps of 1/255.
vec4 random4(vec2 cell) {
    uint bits = random_bits(cell);
    return vec4(uvec4(bits ^ (bits >> 16)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}
