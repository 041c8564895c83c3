// Switches and chains of logic, which a page's WGSL spells in its own way.
float pick(int kind, float x) {
    switch (kind) {
    case 0:
    case 2: return x;
    default: x *= 0.5; break;
    case 1: x = 1.0 - x;
    case 4: x *= x;
    }
    return x;
}

void mainImage(out vec4 o, vec2 p) {
    ivec2 cell = ivec2(p) / 8;
    o = vec4(pick(cell.x, 0.8), 0.0, 0.0, 1.0);
    for (int i = 0; i < 4; i++) {
        switch (cell.y - i) {
        case 0: continue;
        case 1: o.g += 0.1; break;
        }
        switch (cell.x - i) {
        case 2:
            if (cell.y > 2) break;
            o.g += 0.3;
        }
        o.g += 0.1;
    }
    bool is_inside = cell.x > 0 && cell.x < 6 && pick(cell.y, 0.8) > 0.5 && cell.y != 2;
    o.b = float(is_inside || cell.x == 7 || (cell.y == 5 && cell.x < 3));
}
