// WebGL 1: globals that start from uniforms, and names that later versions took for themselves.
precision mediump float;
uniform vec2 resolution;
uniform float time;
varying vec2 place;
float beat = fract(time * .3);
vec2 aspect = resolution / resolution.y;
float round(float x) { return floor(x + .9); }
mat2 inverse(mat2 m) { return m * .5; }
float smooth(float filter) { return filter * filter; }
void main() {
    vec2 sample = inverse(mat2(1.)) * place * aspect;
    float buffer = smooth(sample.x), patch = round(sample.y * 8.) / 8.;
#if defined(GL_ES) && __VERSION__ == 100 && GL_FRAGMENT_PRECISION_HIGH
    gl_FragColor = vec4(buffer, patch, beat, 1.);
#endif
}
