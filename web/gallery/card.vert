#version 300 es
// Wraps a card's world position round the viewer. surface.js inverts this for the pointer.
uniform vec2 view, size;
uniform float center, vertical, radius, arc, flatness, bulge, mirror;
out vec2 point;
out float light;

void main() {
  vec2 corner = vec2(float(gl_VertexID / 2) / 24. - 1., gl_VertexID % 2 * 2 - 1);
  point = mix(corner, corner.yx, vertical) * (size / 2. + 12.);
  vec2 world = mix(point, point.yx, vertical) + vec2(center, 0);
  if (mirror > 0.) world.y = 2. * mirror - world.y;

  float angle = world.x / radius, phase = 3.1416 * (world.x / arc + 1. / 3.);
  vec2 curved = radius * vec2(sin(angle), cos(angle)) - vec2(0, bulge * arc * cos(phase));
  vec2 place = mix(curved, vec2(world.x, radius), flatness);
  world.x = place.x;
  gl_Position = vec4(mix(world, world.yx, vertical) * vec2(2, -2) / view, 0, place.y / radius);

  float turn = (1. - flatness) * (world.x / arc * .8 + bulge * 2. * sin(phase));
  light = 1. / (1. + .7 * turn * turn);
}
