// Finds the cheapest way to draw that was measured to look the same.
/** @import { View } from './types.js' */
import { RULES, WIDEST_ASPECT } from './effect.js';

/** @param {View} view */
export function findRule({ block, variation }) {
  const side = Math.min(block[0], block[1]);
  return RULES.find((rule) => side >= rule.side && variation <= rule.reach
    && Math.max(block[0], block[1]) <= side * WIDEST_ASPECT);
}
