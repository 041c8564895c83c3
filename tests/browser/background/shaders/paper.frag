// One flat colour, which never moves.
// preset sea: paper = #0ff dark #008
uniform vec3 paper; // = #f6f3ec dark #14130f
uniform float gain; // = 1 [0, 1]
uniform vec2 lift;  // = 0, 0
uniform float blur; // = 0

void main() {
    gl_FragColor = vec4(paper * gain + vec3(lift, 0.0) - blur, 1.0);
}
