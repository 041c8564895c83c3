// Keeps the visitor's place: between the row and the rail, and over Back and a reload.
import { listen } from '../shared/lifetime.js';
import { nameOf } from './card.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * Returns a function to call whenever the rail is measured or heads for a card.
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {HTMLElement} row
 * @param {Motion} motion
 * @param {Layout} layout
 * @param {number} scrolled How far the visitor scrolled before the script came.
 */
export function watchPlace(signal, gallery, row, motion, layout, scrolled) {
  /** @type {string | undefined} */
  let key;
  /** The card at the middle of the row while the visitor scrolls it. */
  let reached = NaN;
  let isSteered = false;

  /** How far the row scrolls to centre a card. @param {number} index */
  const scrollFor = (index) => (layout.rail.card(index).center - layout.edge) * layout.sign;

  /** @param {number} distance */
  function follow(distance) {
    const begun = layout.rail.cards
      .filter((card, place) => scrollFor(place) - card.extent / 2 < distance).length;
    // A row that runs from the right may start a pixel out.
    reached = distance > 1 && begun ? begun - 1 : 0;
    motion.goTo(reached, 0);
  }

  listen(signal, row, 'scroll', () => {
    if (isSteered || gallery.dataset.backend || !layout.rail.count) return;
    follow(Math.abs(row.scrollLeft + row.scrollTop));
  });
  for (const type of ['wheel', 'pointerdown']) listen(signal, row, type, () => isSteered = false);

  return () => {
    try {
      if (!key) {
        key = `scrim-gallery ${location.pathname} ${nameOf(layout.rail.card(0))}`;
        if (scrolled) follow(scrolled);
        else motion.goTo(layout.rail.wrap(+sessionStorage[key] || 0), 0);
        reached = NaN;
      }
      sessionStorage[key] = layout.rail.wrap(motion.index());
    } catch {
      // Storage is blocked.
    }
    // Under the rail the row stays still, or it would load a second copy of each image.
    if (gallery.dataset.backend || motion.index() === reached) return;
    reached = NaN;
    isSteered = true;
    row.scrollTo({ [layout.isVertical ? 'top' : 'left']: scrollFor(motion.index()) * layout.sign });
  };
}
