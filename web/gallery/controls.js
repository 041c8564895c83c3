// Previous and Next, which stand in for dragging, and the count between them.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */
/** @import { Parts } from './shadow.js' */

/**
 * Returns a function that brings the controls up to date.
 * @param {AbortSignal} signal
 * @param {Parts} parts
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchControls(signal, { previous, count, next }, motion, layout) {
  /** @type {[HTMLElement, number][]} */
  const steps = [[previous, -1], [next, 1]];

  for (const [button, step] of steps) {
    listen(signal, button, 'click', () => motion.goTo(motion.index() + step));
  }

  return () => {
    const { rail } = layout;
    const index = motion.index();
    const label = `${rail.wrap(index) + 1} / ${rail.count}`;
    if (count.value !== label) count.value = label; // Each change is read aloud.
    for (const [button, step] of steps) {
      button.ariaDisabled = `${button.part.toggle('spent', rail.limit(index + step) === index)}`;
    }
  };
}
