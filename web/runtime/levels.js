// How far the governor has stepped down, from 0. Each level halves the work of the one before.
export const COARSEST = 4;
export const SLOWEST = 6;
export const RESTING = 7;

// The gap between frames that makes it step: longer than a frame of a display capped at 30 Hz.
export const LATE_MS = 42;

/** @param {number} level */
export const coarsenessAt = (level) => 2 ** (Math.min(level, COARSEST) / 2);

/** @param {number} level */
export const frameMsAt = (level) => (level - COARSEST) * 66;
