// Sharp, quick and cheap, so that the plan is every pixel of every frame.
uniform float time;

void main() {
    gl_FragColor = vec4(mod(floor(gl_FragCoord.xy), 2.0), 0.5 + 0.5 * sin(time * 20.0), 1.0);
}
