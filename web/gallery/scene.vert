#version 300 es
// Wraps each card's world position round the viewer; surface.js inverts this for the pointer.
// Lengths are CSS pixels, with y downward. A card of no size stands for the floor.
uniform vec2 view, size;
uniform float center, vertical, radius, arc, curl, bulge, mirror;
out vec2 point;
out float light;

void main() {
  // A strip of 48 slats, with a margin for the focus ring. x runs along the rail.
  vec2 corner = vec2(float(gl_VertexID / 2) / 24. - 1., gl_VertexID % 2 * 2 - 1);
  point = mix(corner, corner.yx, vertical) * (size / 2. + 12.);
  vec2 world = mix(point, point.yx, vertical) + vec2(center, 0);
  if (mirror > 0.) world.y = 2. * mirror - world.y;

  // The wave belongs to the screen: its crest stands a third of the way across.
  float angle = clamp(world.x / radius, -2., 2.), phase = world.x / arc * 4. + 1.;
  float wave = bulge / (1. + phase * phase / 9.) * cos(phase);
  float depth = mix(1., cos(angle) - wave / radius, curl);
  // Cards darken in the trough and toward the sides.
  light = 1. / (1. + curl * (world.x * world.x / arc / 2.5 - min(wave, 0.) * 2.) / arc);
  world.x = mix(world.x, radius * sin(angle), curl);
  world = mix(world, world.yx, vertical);

  if (size.x == 0.) {
    world = point = max(corner, vec2(-1, 0)) * view / 2.;
    depth = 1.;
  }
  gl_Position = vec4(world * vec2(2, -2) / view, 0, depth);
}
