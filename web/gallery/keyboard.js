// Arrows, Home and End move the focus along the list, and the rail follows the focus.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {HTMLElement} row Takes the focus for cards that have no link.
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchKeyboard(signal, gallery, row, motion, layout) {
  /** Goes to a place in the list by the shortest way. @param {number} place */
  function show(place) {
    const { count, limit } = layout.rail;
    const round = place + Math.round((motion.index() - place) / count) * count;
    motion.goTo(limit(round) === round ? round : place);
  }

  listen(signal, gallery, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    const { rail, sign, isVertical } = layout;
    const index = motion.index();
    const target = {
      ArrowLeft: index - sign,
      ArrowRight: index + sign,
      Home: 0,
      End: rail.count - 1,
      ...isVertical && { ArrowUp: index - 1, ArrowDown: index + 1 },
    }[event.key];
    if (target == null || !rail.count || event.altKey || event.ctrlKey || event.metaKey) return;
    const place = rail.wrap(rail.limit(target));
    const { link, item } = rail.card(place);
    event.preventDefault();
    show(place);
    (link ?? row).focus({ preventScroll: true });
    if (!gallery.dataset.backend) item.scrollIntoView({ block: 'nearest', inline: 'center' });
  });

  listen(signal, gallery, 'focusin', (event) => {
    const place = layout.rail.cards.findIndex(({ item }) => item.contains(event.target));
    if (place >= 0) show(place);
  });
}
