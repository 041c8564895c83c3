// Tries each back end on a fresh canvas, and starts again when the GPU is lost.
/** @import { View } from './types.js' */
import { branch, onAbort } from '../shared/lifetime.js';
import { keepAlive } from '../shared/recovery.js';
import { reportError } from './status.js';

/**
 * Gives the view a surface until the abort, and resolves to the cause if the back end fails.
 * @param {AbortSignal} signal
 * @param {View} view
 * @param {string} backend
 * @param {() => void} onLost
 */
const runBackend = (signal, view, backend, onLost) => new Promise((onFail) => {
  const canvas = document.createElement('canvas');
  const options = { ...view.options, onLost, onFail };
  view.parts.backends[backend](signal, canvas, view.effect.graph, options).then((draw) => {
    if (signal.aborted) return;
    view.hasFailed = false;
    view.isStale = true;
    view.surface = {
      backend,
      canvas,
      draw(frame) {
        try {
          return draw(frame);
        } catch (error) {
          onFail(error);
        }
      },
    };
    onAbort(signal, () => {
      view.surface = undefined;
      queueMicrotask(view.refresh);
    });
    view.refresh();
  }, onFail);
});

/**
 * @param {AbortSignal} signal
 * @param {View} view
 */
export const startBackend = (signal, view) => keepAlive(signal, async (attempt, onLost, losses) => {
  for (const backend in view.parts.backends) {
    if ((view.host.getAttribute('backend') || backend) !== backend) continue;
    const trial = branch(attempt);
    const cause = await runBackend(trial.signal, view, backend, onLost);
    if (attempt.aborted) return;
    trial.abort();
    reportError(view, { backend, cause });
  }
  view.hasFailed = true;
  queueMicrotask(view.refresh);
  if (losses) onLost(); // A GPU that worked once may still be coming back.
});
