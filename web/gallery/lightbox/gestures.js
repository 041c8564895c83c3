// Turns one or two pointers into drags, pinches and taps.
import { listen } from '../../shared/lifetime.js';
import { CLICK_SLOP, speedOf } from '../drag.js';
/** @import { Step } from '../drag.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement} surface
 * @param {(dx: number, dy: number, growth: number, x: number, y: number) => void} onMove
 * @param {(speed: number[]) => void} onRelease
 * @param {(event: PointerEvent) => void} onTap
 */
export function watchGestures(signal, surface, onMove, onRelease, onTap) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {Step[]} Empty until the press becomes a drag. */
  let trail = [];

  /** The point between the fingers, and how far apart they are. */
  function grip() {
    const [a, b = a] = pointers.values();
    return [(a.x + b.x) / 2, (a.y + b.y) / 2, Math.hypot(a.x - b.x, a.y - b.y)];
  }

  listen(signal, surface, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    if (event.isPrimary) pointers.clear(); // A video's own controls may keep a release.
    if (!event.button) pointers.set(event.pointerId, event);
  });

  listen(signal, surface, 'pointermove', (/** @type {PointerEvent} */ event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    if (!trail[0] && Math.hypot(event.x - last.x, event.y - last.y) < CLICK_SLOP) return;
    surface.setPointerCapture(event.pointerId);
    const [fromX, fromY, fromSpan] = grip();
    pointers.set(event.pointerId, event);
    const [x, y, span] = grip();
    onMove(x - fromX, y - fromY, span / fromSpan || 1, fromX, fromY);
    // A pinch is never a throw.
    trail.unshift([x, y, span ? 0 : event.timeStamp]);
  });

  for (const type of ['pointerup', 'pointercancel']) {
    listen(signal, surface, type, (/** @type {PointerEvent} */ event) => {
      if (!pointers.delete(event.pointerId) || pointers.size) return;
      if (trail[0]) onRelease(speedOf(trail, event));
      else if (type === 'pointerup') onTap(event);
      trail = [];
    });
  }
}
