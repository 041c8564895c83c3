// Where the element lies among the page's boxes.
import { windowOf } from '../shared/window.js';

/**
 * Whether it is fixed behind the page's content.
 * @param {HTMLElement} host
 */
export function isBehindPage(host) {
  const { position, zIndex } = getComputedStyle(host);
  return position === 'fixed' && +zIndex < 0;
}

/**
 * Whether it lies within the window, which an IntersectionObserver tells only after the paint.
 * @param {HTMLElement} host
 */
export function isInWindow(host) {
  const { innerWidth, innerHeight, document } = windowOf(host);
  const { top, right, bottom, left } = host.getBoundingClientRect();
  return !document.hidden && bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}

/**
 * The element is positioned, so it would paint over an earlier positioned sibling where a div would
 * not. This tells the stylesheet when to lift those: never if one is a ground for the element.
 * @param {HTMLElement} host
 */
export function liesUnderSiblings(host) {
  const own = getComputedStyle(host);
  if (own.position !== 'relative' || own.zIndex !== '0') return false;
  const inner = host.getBoundingClientRect();
  let hasOverlay = false;
  for (let node = host.previousElementSibling; node; node = node.previousElementSibling) {
    const { position, zIndex } = getComputedStyle(node);
    if (!/absolute|fixed|sticky/.test(position) || zIndex !== 'auto') continue;
    const { width, height } = node.getBoundingClientRect();
    if (width >= inner.width && height >= Math.min(inner.height, innerHeight)) return false;
    hasOverlay = true;
  }
  return hasOverlay;
}
