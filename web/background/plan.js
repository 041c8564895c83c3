// Finds the cheapest way to draw that was measured to look the same.
/** @import { View } from './types.js' */
import { RULES, WIDEST_ASPECT } from './effect.js';

// How far the page has strayed from what was measured. A rule holds up to its `reach`.
export const AS_BUILT = 0;
export const VARIED = 1;
export const UNPLANNED = 2;

/** @param {View} view */
export function findRule({ block, variation }) {
  const side = Math.min(block[0], block[1]);
  return RULES.find((rule) => side >= rule.side && variation <= rule.reach
    && Math.max(block[0], block[1]) <= side * WIDEST_ASPECT);
}
