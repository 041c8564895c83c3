// Arrows, Home and End move the focus along the list, and the rail follows the focus.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {Motion} motion
 * @param {() => Layout | undefined} layout
 * @param {(place: number) => void} onKey Gets the place in the list that a key asks for.
 */
export function watchKeyboard(signal, gallery, motion, layout, onKey) {
  listen(signal, gallery, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    const { rail, index } = motion;
    const { sign = 1, surface } = layout() ?? {};
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: index - sign,
      ArrowRight: index + sign,
      Home: 0,
      End: rail.last,
      ...surface?.isVertical && { ArrowUp: index - 1, ArrowDown: index + 1 },
    };
    if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onKey(rail.wrap(rail.limit(targets[event.key])));
  });

  listen(signal, gallery, 'focusin', (event) => {
    const place = motion.rail.cards.findIndex(({ item }) => item.contains(event.target));
    if (place >= 0) motion.show(place);
  });
}
