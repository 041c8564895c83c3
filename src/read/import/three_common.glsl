// The constants and helpers of three.js that fragment shaders use.
#define PI 3.141592653589793
#define PI2 (2.0 * PI)
#define PI_HALF (0.5 * PI)
#define RECIPROCAL_PI (1.0 / PI)
#define RECIPROCAL_PI2 (0.5 / PI)
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif

float pow2(float base) { return base * base; }
vec3 pow2(vec3 base) { return base * base; }
float pow3(float base) { return base * pow2(base); }
float pow4(float base) { return pow2(pow2(base)); }
float max3(vec3 lanes) { return max(lanes.x, max(lanes.y, lanes.z)); }
float average(vec3 lanes) { return (lanes.x + lanes.y + lanes.z) / 3.0; }

float rand(vec2 at) {
    return fract(43758.5453 * sin(mod(dot(at, vec2(12.9898, 78.233)), PI)));
}
