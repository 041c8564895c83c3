// What twigl's geekest mode gives a shader.
#define FC gl_FragCoord

const float PI = 3.141592653589793, PI2 = 2.0 * PI;

vec3 hsv(float hue, float saturation, float value) {
    vec3 pure = clamp(abs(6.0 * fract(hue + vec3(3, 2, 1) / 3.0) - 3.0) - 1.0, 0.0, 1.0);
    return value * mix(vec3(1), pure, saturation);
}

mat2 rotate2D(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// Rodrigues' formula.
mat3 rotate3D(float angle, vec3 axis) {
    vec3 unit = normalize(axis), turn = unit * sin(angle);
    mat3 across = mat3(0, turn.z, -turn.y, -turn.z, 0, turn.x, turn.y, -turn.x, 0);
    return mat3(cos(angle)) + across + outerProduct(unit, unit) * (1.0 - cos(angle));
}

float fsnoise(vec2 at) {
    return fract(43758.5453 * sin(dot(at, vec2(12.9898, 78.233))));
}

float fsnoiseDigits(vec2 at) {
    return fract(437.585453 * sin(dot(at, vec2(0.129898, 0.78233))));
}

// Simplex noise, with the hash and the gradients of McEwan, Sheets, Gustavson and Richardson,
// "Efficient computational noise in GLSL" (2012), so that it has the values that twigl's has.

float simplex_wrap(float whole) {
    return whole - 289.0 * floor((whole + 0.5) / 289.0);
}

float simplex_hash(float hash, float coordinate) {
    float sum = hash + simplex_wrap(coordinate);
    return simplex_wrap(simplex_wrap(34.0 * sum + 1.0) * sum);
}

// What a corner adds, from its gradient and the way from it to the point.
float simplex_share(vec4 gradient, vec4 way, float reach) {
    float near = max(reach - dot(way, way), 0.0);
    float inverse_length = 1.79284291400159 - 0.85373472095314 * dot(gradient, gradient);
    return near * near * near * near * inverse_length * dot(gradient, way);
}

float snoise2D(vec2 at) {
    const vec2 SKEW = vec2(0.366025403784439), UNSKEW = vec2(0.211324865405187);
    vec2 cell = floor(at + dot(at, SKEW)), within = at - cell + dot(cell, UNSKEW);
    vec2 rank = within.x > within.y ? vec2(1, 0) : vec2(0, 1);
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        vec2 corner = step(float(2 - i), rank), point = cell + corner;
        float hash = simplex_hash(simplex_hash(0.0, point.y), point.x);
        float along = 2.0 * fract(hash * (1.0 / 41.0)) - 1.0;
        vec2 gradient = vec2(along - floor(along + 0.5), abs(along) - 0.5);
        vec2 way = within - corner + dot(corner, UNSKEW);
        sum += simplex_share(vec4(gradient, 0, 0), vec4(way, 0, 0), 0.5);
    }
    return 130.0 * sum;
}

float snoise3D(vec3 at) {
    const vec3 SKEW = vec3(1.0 / 3.0), UNSKEW = vec3(1.0 / 6.0);
    vec3 cell = floor(at + dot(at, SKEW)), within = at - cell + dot(cell, UNSKEW);
    vec3 leads = step(within.yzx, within), rank = leads + 1.0 - leads.zxy;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 corner = step(float(3 - i), rank), point = cell + corner;
        int hash = int(simplex_hash(simplex_hash(simplex_hash(0.0, point.z), point.y), point.x));
        vec2 grid = vec2(hash % 49 / 7, hash % 7) * (2.0 / 7.0) + (0.5 / 7.0 - 1.0);
        vec3 gradient = vec3(grid, 1.0 - abs(grid.x) - abs(grid.y));
        gradient.xy -= gradient.z <= 0.0 ? sign(grid) : vec2(0);
        vec3 way = within - corner + dot(corner, UNSKEW);
        sum += simplex_share(vec4(gradient, 0), vec4(way, 0), 0.6);
    }
    return 42.0 * sum;
}

float snoise4D(vec4 at) {
    const vec4 SKEW = vec4(0.309016994374947), UNSKEW = vec4(0.138196601125011);
    vec4 cell = floor(at + dot(at, SKEW)), within = at - cell + dot(cell, UNSKEW);
    vec3 first = step(within.yzw, within.xxx), rest = step(within.zww, within.yyz);
    vec4 rank = vec4(dot(first, vec3(1)), 1.0 - first) +
                vec4(0, rest.x + rest.y, 1.0 - rest.x + rest.z, 2.0 - rest.y - rest.z);
    float sum = 0.0;
    for (int i = 0; i < 5; i++) {
        vec4 corner = step(float(4 - i), rank), point = cell + corner;
        float hash = simplex_hash(simplex_hash(0.0, point.w), point.z);
        hash = simplex_hash(simplex_hash(hash, point.y), point.x);
        vec3 grid = floor(7.0 * fract(hash * (1.0 / vec3(294, 49, 7)))) / 7.0 - 1.0;
        vec4 gradient = vec4(grid, 1.5 + dot(grid, vec3(1)));
        gradient.xyz += gradient.w < 0.0 ? 1.0 : 0.0;
        sum += simplex_share(gradient, within - corner + dot(corner, UNSKEW), 0.6);
    }
    return 49.0 * sum;
}
