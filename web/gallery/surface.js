// The surface that every card rides, as the pointer meets it. scene.vert draws the same surface.

/**
 * Lengths are CSS pixels from the middle of the gallery, to the right or downward.
 * @typedef {object} Surface
 * @property {number} radius Of the cylinder, whose axis passes through the viewer.
 * @property {number} arc How much of the cylinder lies between the middle and the edge.
 * @property {number} curl 1 on the cylinder, and 0 when flat.
 * @property {number} bulge The height of the standing wave.
 */

/**
 * Where a point of the run appears on screen, and its depth as a share of the radius.
 * @param {Surface} surface
 * @param {number} along
 */
export function project({ radius, arc, curl, bulge }, along) {
  const phase = along / arc * 4 + 1;
  const wave = bulge / (1 + phase * phase / 9) * Math.cos(phase);
  const depth = 1 + curl * (Math.cos(along / radius) - 1 - wave / radius);
  return [(along + curl * (radius * Math.sin(along / radius) - along)) / depth, depth];
}

/**
 * The point of the run that appears at a place on screen.
 * @param {Surface} surface
 * @param {number} screen
 */
export function unproject(surface, screen) {
  let along = 0;
  for (let step = surface.arc; step > 0.01; step /= 2) {
    along += project(surface, along)[0] < screen ? step : -step;
  }
  return along;
}
