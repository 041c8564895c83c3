#version 300 es
// Your picture bleeds into the page like wet ink, as it scrolls into view.
precision highp float;
precision highp int;

#include <scrim/noise.glsl>
#include <scrim/picture.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float scroll_progress;
uniform sampler2D picture;

uniform vec3 paper;  // = #faf7f0 dark #0a0a12
uniform vec3 ink;    // = #7f8cf5 dark #3a34c8
uniform vec3 accent; // = #ff9a7a dark #c43c18
uniform float scale; // = 1 [0.4, 3]
uniform float speed; // = 1 [0.5, 4]; at 1 the picture is whole when it is in the window's middle

// preset sepia: paper = #faf4e6 dark #100c08; ink = #b09078 dark #4c3020;
//     accent = #e8c898 dark #946030
// preset frost: paper = #f6fbff dark #060c14; ink = #78b0e8 dark #1c4ca0;
//     accent = #b8f0f0 dark #14748c; scale = 0.5

out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    float progress = smoothstep(0.05, 0.5, scroll_progress * speed);
    if (progress == 1.0) {
        color = vec4(picture_or_bands(picture, uv, 0.0, paper, ink, accent), 1.0);
        return;
    }

    vec2 p = 3.0 * centered(gl_FragCoord.xy, size) / scale;
    vec2 drift = vec2(value_noise(p + 3.1), value_noise(p + 9.7)) - 0.5;
    float fibres = layered_noise(9.0 * p, 3) - 0.5;
    float delay = 0.45 * (1.0 - uv.y) + 0.5 * layered_noise(p + 0.5 * drift, 3) + 0.05 * fibres;
    // How long ago the first wash arrived here. By the end, all has dried.
    float age = 1.45 * progress - 0.05 - delay;
    float wet = 1.0 - smoothstep(0.0, 0.4, age);

    uv += wet * wet * (0.05 * drift + 0.02 * fibres);
    vec3 seen = picture_or_bands(picture, uv, 3.0 * wet * wet, paper, ink, accent);
    vec3 wash = mix(ink, accent, smoothstep(0.2, 0.8, luma(seen)));

    // Each wash has an edge of its own, where the pigment pools, and is nearer the true colours.
    vec3 shown = paper;
    for (float coat = 0.0; coat < 3.0; coat++) {
        float since = age - 0.1 * coat - 0.1 * coat * dot(drift, rotation(0.3 * coat)[0]);
        float pooled = exp(-45.0 * max(since, 0.0));
        float strength = mix(0.3 + 0.2 * coat + 0.3 * pooled, 1.0, 1.0 - wet);
        vec3 pigment = mix(wash, seen, 0.5 * coat);
        shown = mix(shown, pigment, min(strength, 1.0) * smoothstep(0.0, 0.005, since));
    }
    color = vec4(shown, 1.0);
}
