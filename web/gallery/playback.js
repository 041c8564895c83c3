// What moves by itself: videos and animations in view, and autoplay. One button pauses them all.
import { listen, onAbort } from '../shared/lifetime.js';
import { isVideo } from './card.js';
/** @import { Card, Media } from './card.js' */
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */
/** @import { Parts } from './shadow.js' */

/**
 * @param {AbortSignal} signal
 * @param {Parts} parts
 * @param {Motion} motion
 * @param {Layout} layout
 * @param {boolean} isPaused At first.
 * @param {() => void} onChange
 */
export function watchPlayback(signal, { pause, count }, motion, layout, isPaused, onChange) {
  /** @type {Media[]} */
  let playing = [];
  let hasAnimation = false;
  let timer = 0;

  listen(signal, pause, 'click', () => {
    isPaused = !isPaused;
    onChange();
  });
  onAbort(signal, () => clearTimeout(timer));

  return {
    /** Whether a card that can move should. @param {Card} card */
    isPlaying({ image }) {
      hasAnimation = true;
      pause.hidden = false;
      return playing.includes(image);
    },

    /**
     * @param {boolean} isSeen
     * @param {boolean} isInUse Autoplay waits for a visitor who is among the cards.
     */
    update(isSeen, isInUse) {
      const { rail, autoplay, edge } = layout;
      const isRunning = isSeen && !isPaused;
      const before = playing;
      const inView = rail.around(rail.center(motion.index()), edge).map((i) => rail.card(i).image);
      playing = isRunning ? inView : [];
      for (const video of before) if (!playing.includes(video)) video.pause?.();
      for (const video of playing) {
        if (!video.paused) continue;
        video.muted = true;
        video.play().then(onChange, () => {}); // It is refused in low-power mode.
      }

      pause.hidden = !(autoplay || hasAnimation || inView.some(isVideo));
      pause.ariaPressed = `${pause.part.toggle('paused', isPaused)}`;
      const isAdvancing = autoplay > 0 && isRunning && !isInUse;
      count.ariaLive = isAdvancing ? 'off' : null;
      clearTimeout(timer);
      if (!isAdvancing) return;
      timer = setTimeout(() => {
        const next = motion.index() + 1;
        if (!motion.isHeld()) motion.goTo(rail.limit(next) === next ? next : 0);
      }, autoplay * 1000);
    },
  };
}
