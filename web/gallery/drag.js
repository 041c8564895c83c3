// What a drag on the rail and one in the lightbox have in common.

/** @typedef {[x: number, y: number, time: number]} Step */

/** A pointer that moves less than this, in pixels, is still clicking. */
export const CLICK_SLOP = 6;

const THROW_WINDOW_MS = 100;

/**
 * Pixels a second, each way, at the end of a drag.
 * @param {Step[]} trail From the latest step back.
 * @param {Event} release
 */
export function speedOf(trail, release) {
  const recent = trail.filter((step) => release.timeStamp - step[2] < THROW_WINDOW_MS);
  const [last] = recent;
  const first = recent.pop();
  return [0, 1].map((way) =>
    first ? (last[way] - first[way]) / (last[2] - first[2] + 1) * 1000 : 0);
}
