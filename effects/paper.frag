#version 300 es
// Your picture, printed on a sheet that was crumpled and smoothed out.
precision highp float;
precision highp int;

#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform sampler2D relief; // = paper/relief.frag
uniform sampler2D picture;

uniform vec3 paper;   // = #f7f1e4 dark #24201c
uniform vec3 ink;     // = #b8b0c0 dark #08080e
uniform vec3 accent;  // = #fffcf2 dark #6a5c4c
uniform float scale;  // = 1 [0.4, 3]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 0.5 [0, 1]
uniform float grain;  // = 0.5 [0, 1]

// preset kraft: paper = #d8b88c dark #2c2014; ink = #a88868 dark #0c0804;
//     accent = #f0dcb8 dark #705838; grain = 0.9
// preset matte: paper = #fafaf8 dark #1c1c1e; ink = #c0c0c8 dark #060608;
//     accent = #ffffff dark #545458; amount = 0.12; grain = 0.8

out vec4 color;

void main() {
    vec2 p = centered(gl_FragCoord.xy, size);
    vec4 found = texture(relief, gl_FragCoord.xy / size);
    vec2 slope = (found.xy - 0.5) / 0.4;
    float worn = found.z;
    float tooth = 2.0 * found.w - 1.0;

    vec2 lamp = rotation(0.36 + 0.07 * wave(0.03 * time * speed))[0];
    lamp = mix(lamp, 3.0 * (centered(pointer, size) - p), 0.6 * pointer_presence);
    float light = clamp(1.5 * amount * dot(slope, lamp) + 0.4 * grain * tooth, -1.0, 1.0);

    // Print wears off the creases and the tops of the fibres.
    vec2 uv = (gl_FragCoord.xy + 0.008 * amount * sqrt(size.x * size.y) * slope) / size;
    vec4 seen = textureLod(picture, mirrored(uv), 0.0);
    seen *= 0.94 - min(amount * worn * (0.5 + tooth), 0.6);
    vec3 sheet = mix(paper, light > 0.0 ? accent : ink, abs(light));
    vec3 print = seen.rgb * (1.0 + 0.42 * light) + 0.14 * seen.a * max(light, 0.0);
    color = vec4(min(over(vec4(print, seen.a), sheet), 1.0), 1.0);
}
