// Places, turns, waves and edges.

const float TAU = 6.2831853;

// A pixel's place from the centre, in units that give the canvas an area of 1. A phone and a wide
// banner then show the same amount of a pattern.
vec2 centered(vec2 pixel, vec2 canvas) {
    return (pixel - 0.5 * canvas) * inversesqrt(max(canvas.x * canvas.y, 1.0));
}

// A sine with a period of 1. GPUs lose the sine of a large angle, so whole turns are dropped first.
float wave(float turns) {
    return sin(TAU * fract(turns));
}

vec2 wave(vec2 turns) {
    return sin(TAU * fract(turns));
}

// The same wave, from 0 to 1.
float swing(float turns) {
    return 0.5 + 0.5 * wave(turns);
}

// Turns a vector anticlockwise.
mat2 rotation(float turns) {
    vec2 unit = wave(vec2(turns + 0.25, turns));
    return mat2(unit.x, unit.y, -unit.y, unit.x);
}

// A turn that never lines a grid up with itself. It needs no sine, whose error on a GPU would move
// a pattern that has drifted far.
const mat2 ASKEW = mat2(0.8, 0.6, -0.6, 0.8);

// 1 at no offset, falling smoothly to about a third at an offset of 1.
float bell(float offset) {
    return exp(-offset * offset);
}

float bell(vec2 offset) {
    return exp(-dot(offset, offset));
}

// 1 inside a shape, where `gap` is negative, and 0 outside it, over an edge `blur` wide.
float inside(float gap, float blur) {
    return smoothstep(-0.5, 0.5, -gap / blur);
}

// Rises from 0 to 1 in each turn. It sweeps back over the last `seam`, which smooths the edge.
float sawtooth(float turns, float seam) {
    seam = clamp(seam, 1e-4, 0.5);
    return min(fract(turns) / (1.0 - seam), (1.0 - fract(turns)) / seam);
}
