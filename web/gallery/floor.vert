#version 300 es
// The lower half of the screen, in pixels from the middle of the horizon.
uniform vec2 view;
out vec2 point;

void main() {
  vec2 corner = vec2(gl_VertexID / 2 * 2 - 1, gl_VertexID % 2);
  point = corner * view / 2.;
  gl_Position = vec4(corner.x, -corner.y, 0, 1);
}
