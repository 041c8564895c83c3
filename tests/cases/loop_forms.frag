// Every loop, with jumps from inside branches and switches, and work in conditions and steps.
int first_over(int limit) {
    for (int i = 0;; i++)
        if (i * i > limit) return i;
}
void mainImage(out vec4 o, in vec2 p) {
    int x = int(p.x) / 8, y = int(p.y) / 8, a = 0, b = 0, c = 0;
    do {
        if (++a == 2) continue;
        b += a;
    } while (a < x && b++ < 40);
    while (bool more = c < y) {
        switch (c++ % 3) {
            case 0: continue;
            case 1: if (x > 9) break; b += 2;
            default: int late; late += x; a += late;
        }
        if (a > 30) break;
    }
    for (int i, k = 3; i++ < 3; k += i > 1 ? x : y, c += k) ;
    do c++; while (false);
    o = vec4(float(a) / 50., float(b) / 60., float(c + first_over(x * y)) / 110., 1.);
}
