// An effect that flashes waits to be asked for (WCAG 2.3.1).
/** @import { Feature, View } from './types.js' */

/**
 * @param {AbortSignal} _signal
 * @param {View} view
 * @returns {Feature}
 */
export function startPaused(_signal, view) {
  const hasBeenShown = view.revision > 0; // and is only being moved
  if (!hasBeenShown) view.host.toggleAttribute('paused', true);
  return {};
}
