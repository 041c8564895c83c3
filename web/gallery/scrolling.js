// Wheels, trackpads and the page's scrolling move the rail. Scrolling is followed, never captured.
import { listen } from '../shared/lifetime.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

const QUIET_MS = 140;
const LINE_PIXELS = 32;

/**
 * Whether an upward or downward gesture here could scroll something.
 * @param {Element | null} element
 * @returns {boolean}
 */
const isScrollable = (element) => !!element
  && (element.scrollHeight > element.clientHeight + 1 || isScrollable(element.parentElement));

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {HTMLElement} layer
 * @param {Motion} motion
 * @param {() => Layout | undefined} layout Nothing while the rail is not on screen.
 */
export function watchScrolling(signal, gallery, layer, motion, layout) {
  let timer = 0;
  let pushed = 0;
  let lastScroll = scrollY;
  const isFreeColumn = () => layout()?.surface.isVertical && !isScrollable(gallery.parentElement);

  /** @param {number} distance */
  function push(distance) {
    pushed += distance;
    motion.pull(distance);
    clearTimeout(timer);
    timer = setTimeout(() => {
      motion.release(Math.sign(pushed) * Math.min(Math.abs(pushed) * 6, 300));
      pushed = 0;
    }, QUIET_MS);
  }

  listen(signal, layer, 'wheel', (/** @type {WheelEvent} */ event) => {
    const unit = event.deltaMode ? LINE_PIXELS : 1;
    const [x, y] = event.shiftKey ? [event.deltaX + event.deltaY, 0] : [event.deltaX, event.deltaY];
    if (event.ctrlKey) return; // A pinch.
    if (Math.abs(x) > Math.abs(y)) {
      event.preventDefault(); // It would go back in history.
      push(x * unit * (layout()?.sign ?? 1));
    } else if (isFreeColumn()) {
      push(y * unit);
    }
  });

  // Where nothing scrolls, a finger may drag the column itself.
  listen(signal, layer, 'touchmove', (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && isFreeColumn()) event.preventDefault();
  });

  listen(signal, window, 'scroll', () => {
    if (layout()?.surface.isVertical && motion.hasInertia) push(scrollY - lastScroll);
    lastScroll = scrollY;
  });
}
