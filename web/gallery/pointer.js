// Drags and clicks on the transparent layer. They move the rail and never touch the renderer.
import { listen, onAbort } from '../shared/lifetime.js';
import { CLICK_SLOP, speedOf } from './drag.js';
import { sourceOf } from './photo.js';
import { addPart } from './shadow.js';
import { project, unproject } from './surface.js';
/** @import { Step } from './drag.js' */
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} layer
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchPointer(signal, layer, motion, layout) {
  /** @type {Step[]} The steps of the drag, from the latest back to the press. */
  let trail = [];
  /** @type {PointerEvent | null} */
  let press = null;
  let isDrag = false;

  // These stand in for the card under the pointer, in the status bar and the context menu.
  const link = addPart(layer, 'a', 'stand-in');
  const image = addPart(link, 'img', 'stand-in');
  link.tabIndex = -1;
  link.ariaHidden = 'true';
  onAbort(signal, () => link.remove());

  /**
   * How far along the run, and across it, the pointer meets the surface.
   * @param {MouseEvent} event
   * @returns {Step}
   */
  function locate({ offsetX, offsetY, timeStamp }) {
    const { surface, width, height, isVertical, sign } = layout;
    const [x, y] = [offsetX - width / 2, offsetY - height / 2];
    const along = unproject(surface, isVertical ? y : x);
    return [along * sign, (isVertical ? x : y) * project(surface, along)[1], timeStamp];
  }

  /** @param {MouseEvent} event */
  function pick(event) {
    const { rail, isVertical } = layout;
    const [along, across] = locate(event);
    const index = rail.nearest(motion.position() + along);
    const card = rail.card(index);
    return Math.abs(motion.position() + along - rail.center(index)) < card?.length / 2
      && Math.abs(across) < (isVertical ? card.width : card.height) / 2
      ? card
      : null;
  }

  /** @param {PointerEvent} event */
  function standIn(event) {
    const card = pick(event);
    link.hidden = !layer.part.toggle('link', !!card);
    if (card?.link?.href) Object.assign(link, { href: card.link.href, rel: card.link.rel });
    else link.removeAttribute('href');
    if (card && event.buttons) image.src = sourceOf(card);
  }

  listen(signal, layer, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    isDrag = false;
    standIn(event);
    if (event.button) return;
    press = event;
    trail = [locate(event)];
    layer.setPointerCapture(event.pointerId);
    motion.pull(0);
  });

  listen(signal, layer, 'mousedown', (event) => {
    event.preventDefault(); // The stand-in is neither dragged nor focused.
    layer.focus({ preventScroll: true });
  });

  listen(signal, layer, 'pointermove', (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press?.pointerId) return standIn(event);
    isDrag ||= Math.hypot(event.x - press.x, event.y - press.y) > CLICK_SLOP;
    if (!isDrag) return;
    trail.unshift(locate(event));
    motion.pull(trail[1][0] - trail[0][0]);
  });

  listen(signal, layer, 'lostpointercapture', (event) => {
    press = null;
    motion.release(-speedOf(trail, event)[0]);
  });

  // The real link gets the click, with its modifier keys, so the page's own handlers see it.
  listen(signal, layer, 'click', (/** @type {MouseEvent} */ event) => {
    const card = !isDrag && pick(event);
    event.preventDefault();
    event.stopPropagation();
    if (card) (card.link ?? card.image).dispatchEvent(new MouseEvent('click', event));
  });
}
