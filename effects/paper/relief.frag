#version 300 es
// The sheet's slope, how worn it is, and its tooth. It never moves, so it is drawn once.
// pass: bits 8
precision highp float;
precision highp int;

#include <scrim/noise.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float pixel_ratio;

uniform float scale;

out vec4 color;

// The slope of a sheet of flat facets, and how near a crease is. Of the tilted planes through the
// nearest corners of a grid, the sheet follows the lowest, so facets meet in straight creases.
vec3 facets(vec2 p) {
    vec2 lowest = vec2(9.0);
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = floor(p) + vec2(i & 1, i >> 1);
        vec4 luck = random4(corner);
        vec2 offset = p - corner - 0.6 * (luck.xy - 0.5);
        float height = dot(offset, offset);
        slope = height < lowest.x ? 0.7 * (luck.zw - 0.5) + 0.8 * offset : slope;
        lowest = vec2(min(lowest.x, height), clamp(height, lowest.x, lowest.y));
    }
    return vec3(slope, lowest.y - lowest.x);
}

void main() {
    vec2 at = 2.4 / scale * ASKEW * centered(gl_FragCoord.xy, size) + 4.3;
    at += 0.035 * vec2(value_noise(7.0 * at), value_noise(7.0 * at + 9.0));

    // Each finer crumpling is bent by the one before, and stretched another way.
    vec2 slope = vec2(0.0);
    float worn = 0.0;
    float weight = 1.0;
    for (int i = 0; i < 4; i++) {
        vec3 facet = facets(at * vec2(1.35, 0.7));
        slope += weight * facet.xy;
        worn += weight * weight * exp(-70.0 * weight * facet.z);
        at = 1.9 * mat2(0.45, 0.89, -0.89, 0.45) * (at + 0.25 * facet.xy);
        weight *= 0.56;
    }

    vec2 fibre = gl_FragCoord.xy / pixel_ratio;
    float tooth = value_noise(0.7 * ASKEW * fibre) - value_noise(0.7 * ASKEW * (fibre + 1.3));
    color = vec4(0.5 + 0.4 * slope, worn, 0.5 + 0.5 * tooth);
}
