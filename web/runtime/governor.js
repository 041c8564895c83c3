// Gives up resolution, then frame rate, then motion, for as long as drawing makes frames late.
//
// Late frames may be the page's own doing, and no API tells in every browser. So the governor first
// holds all drawing for a moment, and steps down only if that helps.
import { COARSEST, LATE_MS, RESTING, SLOWEST } from './levels.js';

const VERDICT_MS = 500;
const HOLD_MS = 200;
const QUEUED_FRAMES = 3; // that a GPU may still be busy with when a hold starts
const EXCUSE_VERDICTS = 20;
const REST_MS = 30000;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {() => void} onChange */
export function createGovernor(onChange) {
  /** @type {number[]} */
  let gaps = [];
  let lateMs = 0; // the mean gap that led to the hold
  let excusedMs = 0; // gaps up to this are the page's, for `excuses` more verdicts
  let excuses = 0;
  let calm = 0;
  let patience = 4;
  let isTrying = false;

  /** @param {number} level */
  function step(level) {
    // A better level that proved too much is tried ever more rarely.
    if (isTrying && level > governor.level) patience *= 4;
    isTrying = level < governor.level;
    calm = 0;
    governor.level = level;
    if (level === RESTING) setTimeout(governor.resume, REST_MS);
    onChange();
  }

  function judgeDrawing() {
    if (gaps.length < 3 || sum(gaps) < VERDICT_MS) return;
    // One long gap means little.
    lateMs = (sum(gaps) - Math.max(...gaps)) / (gaps.length - 1);
    gaps = [];
    governor.isHeld = lateMs > Math.max(LATE_MS, excuses-- > 0 ? excusedMs : 0);
    if (!governor.isHeld && governor.level && ++calm > patience) step(governor.level - 1);
  }

  function judgeHold() {
    const idle = gaps.slice(QUEUED_FRAMES);
    if (idle.length < 2 || sum(idle) < HOLD_MS) return;
    gaps = [];
    governor.isHeld = false;
    excusedMs = 1.4 * sum(idle) / idle.length;
    excuses = EXCUSE_VERDICTS;
    if (lateMs < excusedMs) return;

    const { level } = governor;
    const needed = level + Math.ceil(Math.log2(lateMs / Math.max(LATE_MS, excusedMs)));
    step(Math.min(needed, level < COARSEST ? COARSEST : needed > RESTING ? RESTING : SLOWEST));
  }

  const governor = {
    level: 0,
    isHeld: false,
    /** @param {number} gap between two frames, in milliseconds */
    note(gap) {
      gaps.push(gap);
      if (governor.isHeld) judgeHold();
      else judgeDrawing();
    },
    /** Ends a rest. */
    resume() {
      if (governor.level === RESTING) step(SLOWEST);
    },
  };
  return governor;
}
