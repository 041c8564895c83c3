// How far the element has come through the window.
/** @import { StartFeature } from '../types.js' */
import { windowOf } from '../../shared/window.js';

/** @type {StartFeature} */
export default function followScroll(signal, view) {
  const { host, frame: { values } } = view;
  const window = windowOf(host);

  function measure() {
    if (view.pausedBy === 'reduced motion') return 0.5; // as in the still
    if (getComputedStyle(host).position === 'fixed') {
      const { scrollHeight, clientHeight } = window.document.documentElement;
      return window.scrollY / Math.max(scrollHeight - clientHeight, 1);
    }
    // Unlike innerHeight, this does not jump with a phone's address bar.
    const windowHeight = Math.min(window.document.documentElement.clientHeight, window.innerHeight);
    const { top, height } = host.getBoundingClientRect();
    return (windowHeight - top) / (windowHeight + height);
  }

  function update() {
    const progress = Math.min(Math.max(measure(), 0), 1);
    if (progress === values.scroll_progress?.[0]) return;
    values.scroll_progress = [progress];
    view.isStale = true;
  }

  function onScroll() {
    update();
    view.wake();
  }

  window.addEventListener('scroll', onScroll, { signal, capture: true, passive: true });
  return { restyle: update };
}
