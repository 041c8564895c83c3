// Gives up resolution, then frame rate, then motion, for as long as frames run late.
/** @import { View } from './types.js' */
import { COARSEST, LATE_MS, RESTING, SLOWEST } from './levels.js';

// A canvas with cells this large costs so little that larger ones would only spoil the picture.
const LARGEST_CELL = 16;

/** @param {number} level */
export const governedCell = (level, planned = 1) =>
  Math.max(planned, Math.min(planned * 2 ** (Math.min(level, COARSEST) / 2), LARGEST_CELL));

/** @param {number} level */
export const governedFrameMs = (level) => (level - COARSEST) * 66;

/**
 * Returns the function to call with each gap between frames.
 * @param {View} view
 */
export function startGovernor(view) {
  const VERDICT_MS = 500;
  const REST_MS = 30000;
  let total = 0;
  let longest = 0;
  let count = 0;
  let calm = 0;
  let patience = 4;
  let isProbing = false;

  /** @param {number} level */
  function step(level) {
    // A better level that proved too much is tried ever more rarely.
    if (isProbing && level > view.level) patience *= 4;
    isProbing = level < view.level;
    calm = 0;
    view.level = level;
    if (level === RESTING) setTimeout(() => view.level === RESTING && step(SLOWEST), REST_MS);
    view.refresh();
  }

  return (/** @type {number} */ gap) => {
    total += gap;
    longest = Math.max(longest, gap);
    if (++count < 3 || total < VERDICT_MS) return;

    // One long gap is more likely the page's doing than ours.
    const halvings = Math.ceil(Math.log2((total - longest) / (count - 1) / LATE_MS));
    const { level } = view;
    total = longest = count = 0;
    if (halvings > 0) {
      const needed = level + halvings;
      const last = needed > RESTING ? RESTING : SLOWEST;
      step(Math.min(needed, level < COARSEST ? COARSEST : last));
    } else if (level && ++calm > patience) {
      step(level - 1);
    }
  };
}
