#version 300 es
// Rain and the pointer send rings over still water, or over your picture.
precision highp float;
precision highp int;

#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform sampler2D surface; // = ripple/surface.frag
uniform sampler2D picture; // = optional

uniform vec3 paper;   // = #cfe6f4 dark #0a2038
uniform vec3 ink;     // = #6ca4d0 dark #02060f
uniform vec3 accent;  // = #fff4e8 dark #3c70a8
uniform float scale;  // = 1 [0.6, 2]
uniform float speed;  // = 1 [0, 2]
uniform float amount; // = 0.5 [0, 1]; of rain

// preset dusk: paper = #f8d0c8 dark #301434; ink = #a890d0 dark #08040f;
//     accent = #fff4d8 dark #b0504c
// preset pond: paper = #c8e4d0 dark #0a281c; ink = #68a890 dark #020806;
//     accent = #fcfff0 dark #407858; amount = 0

out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec2 slope = texture(surface, uv).zw;
    slope *= inversesqrt(1.0 + dot(slope, slope));
    float facing = dot(slope, vec2(0.45, -0.9));
    if (is_given(picture)) {
        uv += 0.035 * sqrt(size.x * size.y) * slope / size;
        vec3 seen = over(textureLod(picture, mirrored(uv), 0.0), paper);
        seen *= 1.0 - 0.16 * smoothstep(0.0, 0.8, -facing);
        color = vec4(mix(seen, vec3(1.0), 0.4 * smoothstep(0.05, 0.9, facing)), 1.0);
        return;
    }

    // The water mirrors a sky that brightens towards a low sun.
    float sky = 0.22 + 0.38 * uv.y + 0.3 * bell((uv - vec2(0.75, 1.0)) / 0.45) + 0.52 * facing;
    color = vec4(ramp(ink, paper, accent, sky), 1.0);
}
