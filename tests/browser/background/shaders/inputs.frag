// Reads the inputs that only a page can move.
uniform vec4 iMouse;
uniform vec2 pointer_velocity;
uniform float scroll_progress;

void main() {
    gl_FragColor = vec4(iMouse.xyz * iMouse.w + vec3(pointer_velocity, scroll_progress), 1.0);
}
