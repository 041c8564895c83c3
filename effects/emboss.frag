#version 300 es
// Your headline or logo, stamped in foil on heavy paper.
precision highp float;
precision highp int;

#include <scrim/color.glsl>
#include <scrim/noise.glsl>
#include <scrim/outline.glsl>
#include <scrim/shape.glsl>

uniform vec2 size;
uniform float time;
uniform vec2 pointer;
uniform float pointer_presence;
uniform float pixel_ratio;
uniform sampler2D shape; // = hide

uniform vec3 paper;   // = #eee7dc dark #18222a
uniform vec3 ink;     // = #40282c dark #020206
uniform vec3 accent;  // = #fffaea dark #fff0d0
uniform vec3 tint;    // = #b0683c dark #c89848
uniform float scale;  // = 1 [0.25, 4]
uniform float speed;  // = 1 [0, 4]
uniform float amount; // = 1 [0, 1]; of foil on the raised face
uniform float grain;  // = 0.5 [0, 1]

// preset blind: paper = #ece6dc dark #2a2e36; amount = 0; scale = 2
// preset silver: paper = #e4e8ee dark #14161c; ink = #181c28 dark #020204;
//     accent = #ffffff dark #ffffff; tint = #707888 dark #a0a8b8

out vec4 color;

void main() {
    float t = time * speed;
    vec2 canvas = size / pixel_ratio;
    vec2 place = gl_FragCoord.xy / pixel_ratio;
    vec2 p = centered(place, canvas);
    float gap = shape_gap(shape, place, canvas);
    vec2 home = vec2(-0.45, 0.5) + vec2(0.35, 0.08) * wave(vec2(0.035, 0.05) * t);
    vec2 to_lamp = mix(home, centered(pointer, size), pointer_presence) - p;
    vec2 lamp = to_lamp * inversesqrt(dot(to_lamp, to_lamp) + 0.02);

    // A rounded shoulder rises from the edge, and the paper outside is drawn up to meet it.
    float bevel = 0.007 * scale * sqrt(canvas.x * canvas.y);
    vec2 slope = vec2(0.0);
    if (abs(gap) < 6.0 * bevel) {
        slope = shape_around(shape, place, canvas, 1.5 + 0.5 * abs(gap)).xy;
    }
    float body = inside(gap, 1.5 / pixel_ratio);
    float steep = mix(0.22 * exp(-max(gap, 0.0) / bevel), exp(min(gap, 0.0) / bevel), body);
    float light = 1.3 * steep * dot(slope, lamp) + 0.1 * body;

    float cast_near = inside(shape_gap(shape, place + 0.6 * bevel * lamp, canvas), 1.6 * bevel);
    float cast_far = inside(shape_gap(shape, place + 2.0 * bevel * lamp, canvas), 6.0 * bevel);
    light -= (1.0 - body) * (0.25 * cast_near + 0.22 * cast_far);

    vec2 fibre = 0.6 * ASKEW * place;
    light += 0.2 * grain * (value_noise(fibre) - value_noise(fibre + 0.7 * ASKEW * lamp));
    light += 0.14 * bell(to_lamp / 0.8) - 0.06;

    // Foil mirrors the lamp in bands. Paper only scatters it, and dark paper scatters little.
    float foil = amount * body;
    float sheen = swing(2.3 * dot(to_lamp, vec2(1.0, -1.1)) + 0.5 * steep * dot(slope, lamp));
    light = clamp(light + foil * (0.55 * sheen * sheen * sheen + 0.3 * sheen - 0.42), -1.0, 1.0);
    vec3 face = mix(paper, tint, foil);
    vec3 lit = mix(face, accent, light * min(0.25 + 1.5 * luma(face), 1.0));
    color = vec4(light > 0.0 ? lit : mix(face, ink, -light), 1.0);
}
