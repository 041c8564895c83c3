// A costly effect starts coarse and sharpens while frames keep up, so that it cannot freeze a slow
// device before the governor has seen a frame. On a quick one this ends within the fade.
/** @import { Feature, View } from './types.js' */
import { FRAME_MS } from './effect.js';
import { COARSEST, LATE_MS } from './levels.js';

/**
 * @param {AbortSignal} _signal
 * @param {View} view
 * @returns {Feature}
 */
export function warmUp(_signal, view) {
  const FRAMES_A_LEVEL = 5; // More than a GPU lets wait before it holds the page back.
  let level = view.level = COARSEST;
  let onTime = 0;
  return {
    advance(elapsed) {
      if (level !== view.level) level = 0; // The governor has taken over.
      if (!elapsed || !level) return;
      onTime = elapsed < FRAME_MS[view.variation] + LATE_MS ? onTime + 1 : 0;
      if (onTime < FRAMES_A_LEVEL) return;
      onTime = 0;
      view.level = --level;
    },
  };
}
