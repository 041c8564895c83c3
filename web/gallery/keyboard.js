// Arrows, Home and End move along the list. The rail and the focus follow each other.
import { listen } from '../shared/lifetime.js';
import { fillsPage } from './scrolling.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * Returns a function that brings the focus, if it is on a card, to the one that wears the ring.
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {HTMLElement} row Takes the focus for cards that have no link.
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchKeyboard(signal, gallery, row, motion, layout) {
  const current = () => layout.rail.card(motion.index());
  const focusCurrent = () => (current().link ?? row).focus({ preventScroll: true });

  /** @param {number} place */
  const show = (place) => motion.goTo(layout.rail.closest(place, motion.index()));

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { rail, sign, isVertical } = layout;
    const step = {
      ArrowLeft: -sign,
      ArrowRight: sign,
      ...(isVertical || fillsPage(gallery)) && { ArrowUp: -1, ArrowDown: 1 },
    }[event.key];
    const place = { Home: 0, End: rail.count - 1 }[event.key];
    if (!rail.count || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) motion.goTo(motion.index() + step);
    else if (place != null) show(place);
    else if (event.key === 'Enter' && row.matches(':focus')) current().image.click();
    else return;
    event.preventDefault();
    focusCurrent();
  }

  listen(signal, gallery, 'keydown', onKey);
  listen(signal, document, 'keydown', (event) => {
    if (event.target === document.body && fillsPage(gallery)) onKey(event);
  });

  listen(signal, row, 'focusin', (event) => {
    const place = layout.rail.cards.findIndex(({ item }) => item.contains(event.target));
    if (place >= 0 && !current().item.contains(event.target)) show(place);
  });

  return () => {
    const focused = gallery.dataset.backend && gallery.querySelector(':focus');
    if (focused && !current().item.contains(focused)) focusCurrent();
  };
}
