#version 300 es
// A card with rounded corners and a focus ring, or its blurred reflection in the floor.
precision highp float;
uniform sampler2D face;
uniform vec2 size;
uniform vec4 ink;
uniform float corner, arrival, focus, mirror;
in vec2 point;
in float light;
out vec4 color;

void main() {
  vec2 outside = abs(point) - size / 2. + corner;
  float edge = length(max(outside, 0.)) + min(max(outside.x, outside.y), 0.) - corner;
  float pixel = length(fwidth(point)) * .75;
  float rise = mirror > 0. ? mirror - point.y : 0.;

  vec4 photo = texture(face, point / size + .5, rise / 32. - .5) * arrival;
  color = photo + ink * .08 * (1. - photo.a);
  color.rgb *= light;
  color *= clamp(.5 - edge / (pixel + rise / 8.), 0., 1.);
  color += ink * focus * clamp(.5 + (1.5 - abs(edge - 6.)) / pixel, 0., 1.);
  if (mirror > 0.) color *= .3 * smoothstep(0., 1., 1. - rise / size.y * 2.2);
}
