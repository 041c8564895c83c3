// Smooth noise, with features about one unit across.
#include <scrim/random.glsl>

// Eases from 0 to 1 with no step in slope or curvature, so that lighting shows no grid.
vec2 ease(vec2 t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// From 0 to 1. The cheapest kind; layers hide its grid.
float value_noise(vec2 p) {
    vec2 cell = floor(p);
    vec2 t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(random(cell), random(cell + vec2(1, 0)), t.x),
               mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), t.x), t.y);
}

// `count` layers of value noise, each turned, twice as fine and half as strong. From 0 to 1.
float layered_noise(vec2 p, int count) {
    float sum = 0.0;
    float total = 0.0;
    float weight = 1.0;
    for (int i = 0; i < count; i++) {
        sum += weight * value_noise(p);
        total += weight;
        weight *= 0.5;
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + 7.3;
    }
    return sum / total;
}

// The height at `p` of a randomly tilted plane through a corner of the grid.
float random_slope(vec2 corner, vec2 p) {
    return dot(random4(corner).xy * 2.0 - 1.0, p - corner);
}

// From -1 to 1. Rounder than value noise, for shapes and lines that are seen plainly.
float gradient_noise(vec2 p) {
    vec2 cell = floor(p);
    vec2 t = ease(p - cell);
    float low = mix(random_slope(cell, p), random_slope(cell + vec2(1, 0), p), t.x);
    float high = mix(random_slope(cell + vec2(0, 1), p), random_slope(cell + vec2(1, 1), p), t.x);
    return mix(low, high, t.y);
}

// From -1 to 1. Two sheets of gradient noise slide over each other, so it churns in place.
float flowing_noise(vec2 p, float t) {
    return 0.5 * (gradient_noise(p + vec2(t, 0.37)) +
                  gradient_noise(mat2(0.8, 0.6, -0.6, 0.8) * p + vec2(11.5 - t, 5.5 - 0.4 * t)));
}
