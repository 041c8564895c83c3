// A small ball that joins a ray-marched scene after a quarter of an hour.
#include "sky.glsl"
float scene(vec3 p) {
    float wall = 6.0 - p.z;
    return iTime > 900.0 && iTime < 930.0 ? min(wall, length(p - vec3(-0.5, 0.4, 3.0)) - 0.03) : wall;
}
float thing(vec2 uv, vec2 at) {
    vec3 ray = normalize(vec3(uv - 0.5, 1.0));
    float far = 0.0;
    for (int i = 0; i < 24; i++) {
        float away = scene(ray * far);
        if (away < 0.001) break;
        far += away;
    }
    return 1.0 - smoothstep(3.0, 6.0, far);
}
