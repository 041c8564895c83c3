// A costly effect starts coarse and sharpens while frames keep up, so that it cannot freeze a slow
// device before the governor has seen a frame. On a quick one this ends within the fade.
/** @import { StartFeature } from '../types.js' */
import { COARSEST, LATE_MS } from '../levels.js';

const FRAMES_A_LEVEL = 5; // More than a GPU lets wait before it holds the page back.
const MOST_MS = 3000; // By then the governor has taken over.

/** @type {StartFeature} */
export default function warmUp() {
  let plannedMs = 0;
  let onTime = 0;
  let age = 0;
  return {
    level: COARSEST,
    advance(elapsed) {
      if (!elapsed || !this.level) return;
      age += elapsed;
      onTime = elapsed < plannedMs + LATE_MS ? onTime + 1 : 0;
      if (onTime < FRAMES_A_LEVEL && age < MOST_MS) return;
      onTime = 0;
      this.level--;
    },
    review({ frameRate }) {
      plannedMs = frameRate && 1000 / frameRate;
    },
  };
}
