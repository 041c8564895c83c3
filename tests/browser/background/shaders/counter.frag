// Red counts the steps that have been taken.
uniform sampler2D before; // = self nearest

void main() {
    gl_FragColor = vec4(texelFetch(before, ivec2(0), 0).r + 1.0 / 255.0, 0.0, 0.0, 1.0);
}
