// A dark, soft and slow ground that a plan would shade coarsely, with a white thing on it. The
// shader that includes this says how much of a pixel the thing covers.
float thing(vec2 uv, vec2 at);

float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }

void mainImage(out vec4 color, vec2 at) {
    vec2 uv = at / iResolution.y;
    float haze = 0.5;
    for (int i = 1; i < 9; i++) haze += sin(uv.y * 1.1 + float(i) + sin(uv.x * 1.9 + iTime * 0.03 * float(i))) / 16.0;
    color = vec4(mix(vec3(0.02, 0.05, 0.14), vec3(0.10, 0.20, 0.34), haze) + thing(uv, at), 1.0);
}
