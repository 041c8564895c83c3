// Follows whether anyone can see an element.
import { listen, onAbort } from './lifetime.js';
import { windowOf } from './window.js';

/**
 * Reports whether the element is on screen in a visible tab, first after the page has painted.
 * @param {AbortSignal} signal
 * @param {Element} element
 * @param {(isVisible: boolean) => void} onChange
 */
export function watchVisibility(signal, element, onChange) {
  const { document, IntersectionObserver } = windowOf(element);
  let isOnScreen = false;
  const report = () => onChange(isOnScreen && !document.hidden);
  const observer = new IntersectionObserver((entries) => {
    for (const entry of entries) isOnScreen = entry.isIntersecting;
    report();
  });
  observer.observe(element);
  listen(signal, document, 'visibilitychange', report);
  onAbort(signal, () => observer.disconnect());
}
