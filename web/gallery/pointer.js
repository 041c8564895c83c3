// Drags and clicks on the transparent layer. They move the rail and never touch the renderer.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

const CLICK_SLOP = 6;
const VELOCITY_WINDOW_MS = 100;

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} layer
 * @param {Motion} motion
 * @param {() => Layout} layout
 */
export function watchPointer(signal, layer, motion, layout) {
  /** @type {PointerEvent | null} */
  let press = null;
  /** @type {{ time: number, along: number }[]} The hand's latest positions, oldest first. */
  let trail = [];
  let isDrag = false;

  /** The point of the surface under the pointer. @param {MouseEvent} event */
  function locate(event) {
    const { surface, sign } = layout();
    const x = event.offsetX - surface.width / 2;
    const y = event.offsetY - surface.height / 2;
    const along = surface.unproject(surface.isVertical ? y : x);
    const across = (surface.isVertical ? x : y) / surface.project(along).scale;
    return { time: event.timeStamp, along: along * sign, across };
  }

  /** The index of the card under the pointer, or NaN. @param {MouseEvent} event */
  function pick(event) {
    const { rail, surface } = layout();
    const { along, across } = locate(event);
    const index = rail.nearest(motion.position + along);
    const offset = motion.position + along - rail.center(index);
    const [x, y] = surface.isVertical ? [across, offset] : [offset, across];
    const { width, height } = rail.card(index);
    return Math.abs(x) < width / 2 && Math.abs(y) < height / 2 ? index : NaN;
  }

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (event.pointerId !== press?.pointerId) return;
    const [first, ...later] = trail.filter(({ time }) => event.timeStamp - time < VELOCITY_WINDOW_MS);
    const last = later.pop();
    const isThrown = isDrag && last && event.type === 'pointerup';
    motion.release(isThrown ? (first.along - last.along) / (last.time - first.time + 1) * 1000 : 0);
    press = null;
    layer.style.cursor = '';
  }

  /** Hands the click to the real link, for the page's handlers. @param {MouseEvent} event */
  function open(event) {
    event.stopPropagation();
    const index = isDrag || event.button > 1 ? NaN : pick(event);
    const card = motion.rail.card(index);
    if (!card) return;
    motion.goTo(index);
    (card.link ?? card.image).dispatchEvent(new MouseEvent('click', event));
  }

  listen(signal, layer, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    if (press) return;
    isDrag = false;
    if (event.button) return;
    press = event;
    trail = [locate(event)];
    layer.setPointerCapture(event.pointerId);
    motion.pull(0);
  });

  listen(signal, layer, 'pointermove', (/** @type {PointerEvent} */ event) => {
    if (!press) layer.style.cursor = motion.rail.card(pick(event))?.link ? 'pointer' : '';
    if (event.pointerId !== press?.pointerId) return;
    isDrag ||= Math.hypot(event.x - press.x, event.y - press.y) > CLICK_SLOP;
    if (!isDrag) return;
    const point = locate(event);
    motion.pull(trail[trail.length - 1].along - point.along);
    trail = [...trail.slice(-30), point];
    layer.style.cursor = 'grabbing';
  });

  listen(signal, layer, 'pointerup', letGo);
  listen(signal, layer, 'lostpointercapture', letGo);
  listen(signal, layer, 'click', open);
  listen(signal, layer, 'auxclick', open);
}
