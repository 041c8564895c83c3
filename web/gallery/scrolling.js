// Wheels, trackpads and the page's scrolling move the rail. Scrolling is followed, never captured.
import { listen } from '../shared/lifetime.js';
import { clamp } from './rail.js';
/** @import { Layout } from './layout.js' */
/** @import { Motion } from './motion.js' */

/**
 * Whether nothing round the element scrolls up or down, so that such input is the gallery's.
 * @param {any} element
 * @returns {boolean}
 */
export function fillsPage(element) {
  const parent = element.parentNode ?? element.host;
  return !parent || (!(parent.scrollHeight > parent.clientHeight + 1) && fillsPage(parent));
}

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} gallery
 * @param {HTMLElement} layer
 * @param {Motion} motion
 * @param {Layout} layout
 * @param {() => boolean} followsPage
 */
export function watchScrolling(signal, gallery, layer, motion, layout, followsPage) {
  const QUIET_MS = 140;
  const LINE_PIXELS = 32;

  let timer = 0;
  let pushed = 0;
  let scrolled = scrollY;

  /** @param {number} distance */
  function push(distance) {
    pushed += distance;
    motion.pull(distance);
    clearTimeout(timer);
    timer = setTimeout(() => {
      motion.release(clamp(pushed * 6, -300, 300)); // One notch of a wheel is a flick.
      pushed = 0;
    }, QUIET_MS);
  }

  listen(signal, layer, 'wheel', (/** @type {WheelEvent} */ event) => {
    const unit = event.deltaMode ? LINE_PIXELS : 1;
    const { deltaX, deltaY } = event;
    if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      event.preventDefault(); // It would go back in history.
      push((deltaX || deltaY) * unit * layout.sign);
    } else if (!event.ctrlKey && fillsPage(gallery)) {
      push(deltaY * unit);
    }
  });

  // Where nothing scrolls, a finger may drag the column itself.
  listen(signal, layer, 'touchmove', (/** @type {TouchEvent} */ event) => {
    if (event.touches.length < 2 && layout.isVertical && fillsPage(gallery)) event.preventDefault();
  });

  listen(signal, window, 'scroll', () => {
    if (layout.isVertical && followsPage()) push(scrollY - scrolled);
    scrolled = scrollY;
  });
}
