// One case of a switch, from a table, for a second in every ten minutes.
#include "sky.glsl"
const vec2 PLACES[3] = vec2[](vec2(0.1, 0.2), vec2(0.3, 0.8), vec2(0.4, 0.4));
float thing(vec2 uv, vec2 at) {
    int second = int(iTime);
    switch (second % 600) {
    case 431: return 1.0 - min(300.0 * distance(uv, PLACES[second / 600 % 3]), 1.0);
    default: return 0.0;
    }
}
