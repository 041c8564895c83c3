// The `paused` attribute and its button. Whatever holds an effect still, but for the governor, sets
// that attribute, so that a page's own Play button has only to remove it.
/** @import { Loop, View } from './types.js' */
import { listen } from '../shared/lifetime.js';
import { windowOf } from '../shared/window.js';

/**
 * Returns the function that tells whether the element is paused.
 * @param {AbortSignal} signal
 * @param {View} view
 * @param {Loop} loop
 */
export function followPause(signal, view, loop) {
  const { host, button, effect } = view;
  const reducedMotion = windowOf(host).matchMedia('(prefers-reduced-motion: reduce)');

  /** @param {View['pausedBy']} cause */
  function pause(cause) {
    if (host.hasAttribute('paused')) return;
    view.pausedBy = cause;
    host.toggleAttribute('paused', true);
  }

  if (!view.hasJoined && effect.startsPaused) pause('flashes');
  if (!view.hasJoined && reducedMotion.matches) pause('reduced motion');
  view.hasJoined = true;

  listen(signal, reducedMotion, 'change', () => {
    if (reducedMotion.matches) pause('reduced motion');
    else if (view.pausedBy === 'reduced motion') host.removeAttribute('paused');
  });
  listen(signal, button, 'click', (event) => {
    // The element may be inside a link.
    event.preventDefault();
    event.stopPropagation();
    if (button.part.contains('play')) {
      host.removeAttribute('paused');
      loop.governor.resume();
    } else {
      pause('visitor');
    }
  });

  return () => {
    // A morph strips every attribute that the server did not send, which is no wish to play.
    if (view.pausedBy && !host.hasAttribute('data-state')) pause(view.pausedBy);
    const isPaused = host.hasAttribute('paused');
    if (!isPaused) view.pausedBy = undefined;
    return isPaused;
  };
}

/**
 * @param {View} view
 * @param {{ isWanted: boolean, isPaused: boolean, isCovered: boolean }} state
 */
export function updateButton({ host, button }, { isWanted, isPaused, isCovered }) {
  const action = isPaused ? 'play' : 'pause';
  const label = host.getAttribute(`${action}-label`) ?? `${action} animation`;
  if (button.textContent !== label) button.textContent = label;
  button.hidden = !isWanted || host.getAttribute('controls') === 'none';

  // Only the top layer can be reached from behind the page.
  const floats = isCovered && !button.hidden && !!button.showPopover;
  button.part = `button ${action}${floats ? ' floating' : ''}`;
  button.popover = floats ? 'manual' : null;
  if (floats) button.togglePopover(true);
}
