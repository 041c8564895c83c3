#version 300 es
// A photo as `object-fit: cover` places it.
precision highp float;

uniform vec2 size;
uniform sampler2D picture;

out vec4 color;

void main() {
    vec2 own = vec2(textureSize(picture, 0));
    vec2 shown = own * max(size.x / own.x, size.y / own.y);
    color = texture(picture, 0.5 + (gl_FragCoord.xy - 0.5 * size) / shown, -0.5);
}
