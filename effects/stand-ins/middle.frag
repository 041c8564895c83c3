#version 300 es
// A logo in the middle, with room around it for an effect to show.
precision highp float;

uniform vec2 size;
uniform sampler2D picture;

out vec4 color;

void main() {
    vec2 own = vec2(textureSize(picture, 0));
    vec2 shown = own * 0.7 * min(size.x / own.x, size.y / own.y);
    vec2 offset = gl_FragCoord.xy - 0.5 * size;
    vec2 within = clamp(0.5 * shown - abs(offset) + 0.5, 0.0, 1.0);
    color = texture(picture, 0.5 + offset / shown) * within.x * within.y;
}
