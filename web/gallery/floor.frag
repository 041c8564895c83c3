#version 300 es
// Each pixel averages the grid over the ground that it covers, so distant lines cannot shimmer.
precision highp float;
uniform vec4 grid;
uniform vec2 travel;
uniform float radius, drop, cell;
in vec2 point;
out vec4 color;

const float LINE = .012;

vec2 inked(vec2 upTo) {
  return floor(upTo) * LINE + min(fract(upTo), LINE);
}

void main() {
  vec2 ground = vec2(point.x, radius) * drop / point.y;
  vec2 cells = ground / cell + travel + LINE / 2., spread = fwidth(cells);
  vec2 lines = (inked(cells + spread * .75) - inked(cells - spread * .75)) / spread / 1.5;
  color = grid * max(lines.x, lines.y) * exp(-dot(ground, ground) / radius / radius / 6.);
}
