#version 300 es
// The word "scrim" in round strokes.
precision highp float;

#include <scrim/shape.glsl>

uniform vec2 size;

out vec4 color;

// Each of these is the distance to the middle of a stroke. Letters reach from -1 to 1 in height.
float stem(vec2 p, float top) {
    return length(vec2(p.x, p.y - clamp(p.y, -1.0, top)));
}

// Part of a circle, which reaches `reach` turns to either side of the direction `facing`.
float arc(vec2 p, float radius, float facing, float reach) {
    p = rotation(-facing) * p;
    p.y = abs(p.y);
    return atan(p.y, p.x + 1e-6) < TAU * reach ? abs(length(p) - radius)
                                                : distance(p, radius * rotation(reach)[0]);
}

float s(vec2 p) {
    p.x /= 1.2;
    return 1.05 * min(arc(p - vec2(0, 0.51), 0.51, 0.42, 0.33),
                      arc(p + vec2(0, 0.51), 0.51, 0.92, 0.33));
}

float r(vec2 p) {
    return min(stem(p, 1.0), arc(p - vec2(1, 0), 1.0, 0.375, 0.125));
}

float i(vec2 p) {
    return min(stem(p, 1.0), distance(p, vec2(0, 1.95)) - 0.06);
}

float m(vec2 p) {
    float arches = arc(vec2(abs(p.x - 1.3), p.y) - vec2(0.65, 0.36), 0.65, 0.25, 0.25);
    float legs = min(stem(p - vec2(1.3, 0), 0.36), stem(p - vec2(2.6, 0), 0.36));
    return min(arches, min(stem(p, 0.36), legs));
}

void main() {
    float unit = min(size.x / 13.4, size.y / 6.0);
    vec2 p = (gl_FragCoord.xy - 0.5 * size) / unit + vec2(4.54, 0.3);
    float gap = min(s(p), arc(p - vec2(2.45, 0), 1.0, 0.5, 0.37));
    gap = min(gap, min(r(p - vec2(4.15, 0)), min(i(p - vec2(6.05, 0)), m(p - vec2(7.1, 0)))));
    color = vec4(clamp(0.5 - (gap - 0.33) * unit, 0.0, 1.0)) * vec4(0.5, 0.5, 0.5, 1.0);
}
