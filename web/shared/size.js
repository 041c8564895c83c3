// Follows an element's size in device pixels.
import { listen, onAbort } from './lifetime.js';
import { windowOf } from './window.js';

/**
 * Reports the size that a canvas covering the element should have, which may be zero. The call
 * comes between layout and paint, so drawing in it never flickers.
 * @param {AbortSignal} signal
 * @param {Element} element
 * @param {(width: number, height: number, pixelRatio: number) => void} onSize
 */
export function watchSize(signal, element, onSize) {
  const MAX_RATIO = 2;
  const MAX_SIDE = 4096; // Android's limit on textures
  const window = windowOf(element);

  const observer = new window.ResizeObserver(([entry]) => {
    const { width, height } = entry.contentRect;
    const exact = entry.devicePixelContentBoxSize?.[0];
    const ratio = Math.min(window.devicePixelRatio, MAX_RATIO, MAX_SIDE / Math.max(width, height));
    // Only the browser knows which way it snapped each edge, but its count ignores our caps.
    const pixels = (/** @type {number} */ length, snapped = NaN) =>
      Math.abs(snapped - length * ratio) < 1 && snapped <= MAX_SIDE
        ? snapped
        : Math.round(length * ratio) || Math.ceil(length * ratio);
    onSize(pixels(width, exact?.inlineSize), pixels(height, exact?.blockSize), ratio);
  });

  const observe = () => {
    observer.disconnect();
    try {
      observer.observe(element, { box: 'device-pixel-content-box' });
    } catch {
      observer.observe(element); // Safari has no such box, and tells of zooming only by `resize`.
    }
  };
  observe();
  listen(signal, window, 'resize', observe);
  onAbort(signal, () => observer.disconnect());
}
