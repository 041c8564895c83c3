// The clock of an effect with state, which reaches a time only by taking every step up to it.
/** @import { Feature, StartFeature, Surface } from '../types.js' */
import { LATE_MS } from '../levels.js';

const STEPS_A_SECOND = 60;
const DEVELOPED_SECONDS = 3; // of the still, too
const MOST_REPLAYED_SECONDS = 600;

// While playing: enough for a display at 30 Hz, at twice the speed.
const MOST_STEPS = 4;
const MOST_REPLAYED_STEPS = 64;

/** @type {StartFeature} */
export default function followState(_signal, view) {
  const { frame, host } = view;
  /** @type {Surface | undefined} */
  let surface;
  /** @type {number | undefined} */
  let goal;
  let isStill = false;
  let batch = MOST_STEPS;

  /** @param {number} time */
  function replayTo(time) {
    view.time = goal = Math.min(Math.max(time, 0), MOST_REPLAYED_SECONDS);
    feature.isBehind = true;
  }

  /** @type {Feature} */
  const feature = {
    restyle({ isPaused }) {
      isStill = isPaused || parseFloat(`${host.getAttribute('speed')}`) === 0;
    },
    advance(elapsed) {
      if (view.time === view.soughtTime) {
        if (view.time !== goal || surface !== view.surface) replayTo(view.time);
        view.soughtTime = view.time;
      } else if (surface !== view.surface && (view.time || isStill)) {
        // What was drawn is gone, or the effect will not play: show it well under way.
        replayTo(DEVELOPED_SECONDS);
      }
      surface = view.surface;

      // It takes as many steps as leave the page its frames.
      if (elapsed) batch *= elapsed < LATE_MS ? 1.25 : 0.5;
      batch = Math.min(Math.max(batch, 1), feature.isBehind ? MOST_REPLAYED_STEPS : MOST_STEPS);
      frame.mostSteps = Math.round(batch);
    },
    review({ time }) {
      const isShort = (view.time - time) * STEPS_A_SECOND > 0.75;
      if (feature.isBehind) {
        feature.isBehind = view.isStale = isShort;
      } else if (isShort) {
        view.time = time; // The clock slows, and no steps pile up.
      }
      if (view.time !== goal) goal = undefined;
    },
  };
  return feature;
}
