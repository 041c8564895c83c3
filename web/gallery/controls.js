// Previous and Next, which stand in for dragging, and the count between them.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */
/** @import { Parts } from './shadow.js' */

/**
 * Returns a function that brings the controls up to date.
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {Parts} parts
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchControls(signal, gallery, parts, motion, layout) {
  const { controls, previous, count, next, row } = parts;
  /** @type {[HTMLElement, number][]} */
  const steps = [[previous, -1], [next, 1]];

  for (const [button, step] of steps) {
    listen(signal, button, 'click', () => {
      const { length } = layout.rail.card(0);
      if (gallery.dataset.backend) motion.goTo(motion.index() + step);
      else row.scrollBy(step * length * layout.sign, step * length);
    });
  }

  return () => {
    const { rail } = layout;
    const index = motion.index();
    const label = `${rail.wrap(index) + 1} / ${rail.count}`;
    if (count.value !== label) count.value = label; // Each change is read aloud.
    controls.hidden = rail.count < 2;
    for (const [button, step] of steps) {
      const isSpent = !!gallery.dataset.backend && rail.limit(index + step) === index;
      button.ariaDisabled = `${button.part.toggle('spent', isSpent)}`;
    }
  };
}
