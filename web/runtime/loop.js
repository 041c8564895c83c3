// The frame loop and its governor. A window has one, whichever scripts its effects came from.
/** @import { Client, Loop } from './types.js' */
import { onAbort } from '../shared/lifetime.js';
import { createGovernor } from './governor.js';

/**
 * @param {Window} window
 * @returns {Loop}
 */
function createLoop(window) {
  /** @type {Set<Client>} */
  const clients = new Set();
  /** @type {Set<Client>} */
  const ticking = new Set();
  const governor = createGovernor(() => clients.forEach((client) => client.refresh()));
  let request = 0;
  let lastGoverned = 0;

  /** @param {number} now */
  function tick(now) {
    request = window.requestAnimationFrame(tick);
    const isGoverned = [...ticking].filter((client) => client.tick(now, governor.isHeld)).length;
    if (isGoverned && lastGoverned) governor.note(now - lastGoverned);
    lastGoverned = isGoverned && request && now;
  }

  /** @type {Loop['setTicking']} */
  function setTicking(client, isTicking) {
    ticking[isTicking ? 'add' : 'delete'](client);
    if (ticking.size) {
      request ||= window.requestAnimationFrame(tick);
    } else {
      window.cancelAnimationFrame(request);
      request = lastGoverned = 0;
    }
  }

  return {
    governor,
    setTicking,
    join(signal, client) {
      clients.add(client);
      onAbort(signal, () => {
        clients.delete(client);
        setTicking(client, false);
        if (!clients.size) governor.level = 0;
      });
    },
  };
}

/**
 * @param {any} window
 * @returns {Loop}
 */
export const loopOf = (window) => window[Symbol.for('scrim.loop.1')] ??= createLoop(window);
