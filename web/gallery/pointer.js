// Drags and clicks on the transparent layer. They move the rail and never touch the renderer.
import { listen } from '../shared/lifetime.js';
import { unproject } from './surface.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} layer
 * @param {Motion} motion
 * @param {Layout} layout
 */
export function watchPointer(signal, layer, motion, layout) {
  const CLICK_SLOP = 6;
  const THROW_WINDOW_MS = 100;

  /** @type {PointerEvent[]} The steps of the drag, from the latest back to the press. */
  let trail = [];
  let isDrag = false;

  /**
   * How far along the run, and across it, the pointer meets the surface.
   * @param {MouseEvent} event
   */
  function locate(event) {
    const box = layer.getBoundingClientRect();
    const x = ((event.x - box.x) / box.width - 0.5) * layout.width;
    const y = ((event.y - box.y) / box.height - 0.5) * layout.height;
    const { along, depth } = unproject(layout.surface, layout.isVertical ? y : x);
    return [along * layout.sign, (layout.isVertical ? x : y) * depth];
  }

  /** @param {MouseEvent} event */
  function pick(event) {
    const { rail, isVertical } = layout;
    const [along, across] = locate(event);
    const index = rail.nearest(motion.position() + along);
    const card = rail.card(index);
    return Math.abs(motion.position() + along - rail.center(index)) < card.length / 2
      && Math.abs(across) < (isVertical ? card.width : card.height) / 2
      ? card
      : null;
  }

  /** @type {(from: MouseEvent, to: MouseEvent) => number} */
  const pulled = (from, to) => locate(from)[0] - locate(to)[0];

  listen(signal, layer, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    isDrag = false;
    if (event.button) return;
    trail = [event];
    layer.setPointerCapture(event.pointerId);
    motion.pull(0);
  });

  listen(signal, layer, 'pointermove', (/** @type {PointerEvent} */ event) => {
    const [last] = trail;
    layer.part.toggle('link', !last && !!pick(event)?.link);
    if (event.pointerId !== last?.pointerId) return;
    isDrag ||= Math.hypot(event.x - last.x, event.y - last.y) > CLICK_SLOP;
    if (!isDrag) return;
    motion.pull(pulled(last, event));
    trail.unshift(event);
  });

  listen(signal, layer, 'lostpointercapture', (/** @type {PointerEvent} */ event) => {
    const recent = trail.filter((step) => event.timeStamp - step.timeStamp < THROW_WINDOW_MS);
    const [last] = recent;
    const first = recent.pop();
    motion.release(first ? pulled(first, last) / (last.timeStamp - first.timeStamp + 1) * 1000 : 0);
    trail = [];
  });

  // The real link gets the click, with its modifier keys, so the page's own handlers see it.
  for (const type of ['click', 'auxclick']) {
    listen(signal, layer, type, (/** @type {MouseEvent} */ event) => {
      const card = !isDrag && event.button < 2 && pick(event);
      event.stopPropagation();
      if (card) (card.link ?? card.image).dispatchEvent(new MouseEvent('click', event));
    });
  }
}
