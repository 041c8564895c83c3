// Opens a card that leads nowhere else in a dialog. The rail's keys and buttons work on in there.
import { listen, onAbort } from '../../shared/lifetime.js';
import { nameOf, titleOf } from '../card.js';
import { project } from '../surface.js';
import { changeAddress, enterAddress, leaveAddress, nameInAddress } from './address.js';
import { createViewer } from './viewer.js';
/** @import { Layout } from '../layout.js' */
/** @import { Motion } from '../motion.js' */
/** @import { Parts } from '../shadow.js' */

/** @type {HTMLElement | null} The page's one open gallery: several may have a photo of one name. */
let opened = null;

/**
 * Returns a function to call whenever the rail is measured or heads for a card.
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {Parts} parts
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchLightbox(signal, gallery, parts, motion, layout) {
  const { dialog, layer, row, controls, caption, close } = parts;
  const viewer = createViewer(signal, parts, motion, layout, dismiss);
  const current = () => layout.rail.card(motion.index());
  let hasReadAddress = false;

  /**
   * The middle of the current card in the window, and its width.
   * @param {number} along How far it is from the middle of the rail.
   */
  function findCard(along) {
    const { image, width, length } = current();
    const isRail = gallery.dataset.backend;
    const box = (isRail ? layer : image).getBoundingClientRect();
    const [start, end] = [-length / 2, length / 2].map((side) =>
      isRail ? project(layout.surface, along * layout.sign + side)[0] : side);
    const [dx, dy] = layout.isVertical ? [0, start + end] : [start + end, 0];
    const scale = (end - start) / length;
    return [box.x + (box.width + dx) / 2, box.y + (box.height + dy) / 2, width * scale];
  }

  /** @param {number} place */
  function open(place) {
    if (!opened) layer.focus({ preventScroll: true }); // Closing would return to a stale card.
    opened = gallery;
    gallery.dataset.open = '';
    dialog.prepend(controls);
    if (!dialog.open) dialog.showModal();
    close.focus();
    viewer.clear();
    motion.goTo(layout.rail.closest(place, motion.index()));
    viewer.flyFrom(findCard(layout.rail.center(motion.index()) - motion.position()));
  }

  async function hide() {
    if (opened !== gallery) return;
    opened = null;
    if (current() && !signal.aborted) await viewer.flyTo(findCard(0));
    if (opened === gallery) return;
    dialog.close();
    dialog.before(controls);
    delete gallery.dataset.open;
    viewer.clear();
    (current()?.link ?? row).focus({ preventScroll: true });
  }

  function dismiss() {
    if (opened === gallery) leaveAddress();
    hide();
  }

  function readAddress() {
    const name = layout.hasLightbox && nameInAddress();
    // The name of a card that leads elsewhere may be the page's own, unless it was given one.
    const place = layout.rail.cards.findIndex((card) =>
      name && nameOf(card) === name && (!card.isAway || card.item.dataset.name));
    if (place < 0) hide();
    else if (!opened || opened === gallery) open(place);
  }

  // The window hears a click last, when the page has had its chance to take it.
  listen(signal, window, 'click', (/** @type {MouseEvent} */ event) => {
    if (event.defaultPrevented || !layout.hasLightbox) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const path = event.composedPath();
    const { cards } = layout.rail;
    const place = cards.findIndex((card) => !card.isAway && path.includes(card.link ?? card.image));
    if (place < 0) return;
    event.preventDefault();
    enterAddress(nameOf(cards[place]));
    open(place);
  });
  listen(signal, window, 'popstate', readAddress);
  listen(signal, close, 'click', dismiss);
  listen(signal, dialog, 'cancel', (event) => {
    event.preventDefault();
    dismiss();
  });
  onAbort(signal, hide);

  return () => {
    const card = current();
    if (!card) return dismiss();
    if (opened === gallery) {
      if (caption.value !== titleOf(card)) caption.value = titleOf(card);
      caption.hidden = !caption.value;
      dialog.ariaLabel = caption.value || card.image.alt;
      viewer.update();
      changeAddress(nameOf(card));
    } else if (!hasReadAddress) {
      hasReadAddress = true;
      readAddress();
    }
  };
}
