#version 300 es
// A card with rounded corners and a focus ring, or its reflection, or the floor.
precision highp float;
uniform sampler2D face;
uniform vec4 ink, grid;
uniform vec2 size, travel;
uniform float radius, drop, corner, arrival, focus, mirror;
in vec2 point;
in float light;
out vec4 color;

// How much line there is between the origin and a place, in cells.
vec2 inked(vec2 cells) {
  return floor(cells) * .01 + min(fract(cells), .01);
}

void main() {
  if (size.x == 0.) {
    // Each pixel averages the grid over the ground that it covers, so far lines cannot shimmer.
    vec2 ground = vec2(point.x, radius) / point.y;
    vec2 cells = (ground + travel) * 3., spread = fwidth(cells);
    vec2 lines = (inked(cells + spread) - inked(cells - spread)) / spread / 2.;
    color = vec4(grid.rgb, 1) * grid.a * max(lines.x, lines.y);
    color *= exp(-length(ground) * drop / radius);
    return;
  }

  vec2 outside = abs(point) - size / 2. + corner;
  float edge = length(max(outside, 0.)) + min(max(outside.x, outside.y), 0.) - corner;
  float pixel = length(fwidth(point));
  // A reflection blurs and fades with its distance under the floor.
  float under = mirror > 0. ? abs(1. - point.y / mirror) : 0.;

  color = texture(face, point / size + .5, under * 16. - .5) * arrival;
  color += ink * .08 * (1. - color.a);
  color.rgb *= light;
  color *= clamp(.5 - edge / (pixel + under * 24.), 0., 1.);
  color += ink * focus * clamp(.5 + (1.5 - abs(edge - 6.)) / pixel, 0., 1.);
  if (mirror > 0.) color *= .42 * exp(-under * 4.5);
}
