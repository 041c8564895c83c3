// The two scales that decide how much of a frame is shaded.

// How far the governor has stepped down, from 0. Each level halves the work of the one before.
export const COARSEST = 4;
export const SLOWEST = 6;
export const RESTING = 7;

// The gap between frames that makes it step: longer than a frame of a display capped at 30 Hz.
export const LATE_MS = 42;

// How far the page has strayed from what the plan measured. A rule holds up to its `reach`. Between
// these two come changes of colour, then of other parameters.
export const AS_BUILT = 0;
export const UNPLANNED = 3;
