// Nested structs and arrays: copied, compared, chosen, returned, passed and indexed at run time.
struct Light { vec3 color; float reach[2]; };
struct Rig { Light lights[2]; mat2 turn; };
const Light WARM = Light(vec3(.9, .5, .1), float[2](.3, .8));
const float[3] STOPS = float[](.1, .5, .9);
float[2] swapped(float pair[2]) { return float[2](pair[1], pair[0]); }
void dim(inout Light light, out float before[2]) { before = light.reach; light.color *= .5; }
void mainImage(out vec4 o, in vec2 p) {
    vec2 u = p / iResolution.xy;
    int i = int(p.x) / 16 % 2, j = int(p.y) / 16 % 2;
    struct { int count; } tally;
    Rig rig;
    rig.lights[i] = WARM;
    rig.lights[1 - i].color.bg = u;
    rig.turn[j][i] = .4;
    float before[2];
    dim(rig.lights[j++], before);
    tally.count += j;
    Light chosen = rig.lights[0];
    if (chosen == WARM || chosen.reach != swapped(before)) chosen.color[j] += STOPS[j];
    o = vec4(chosen.color + rig.turn[0].xyx * swapped(before)[i] * float(tally.count), 1.);
}
