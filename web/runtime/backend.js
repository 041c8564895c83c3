// Tries each back end on a fresh canvas, and leaves the poster showing while none can draw.
/** @import { View } from './types.js' */
import { branch, onAbort } from '../shared/lifetime.js';
import { keepAlive } from '../shared/recovery.js';
import { FADE_MS } from './effect.js';
import { BACKENDS } from './parts.js';
import { setData } from './style.js';

/**
 * @param {AbortSignal} signal
 * @param {View} view
 */
export const startBackend = (signal, view) => keepAlive(signal, async (attempt, onLost, losses) => {
  const { host } = view;
  for (const backend in BACKENDS) {
    if ((host.getAttribute('backend') || backend) !== backend) continue;
    const trial = branch(attempt);
    const canvas = document.createElement('canvas');

    // This waits for as long as the back end works.
    const cause = await new Promise((onFail) => {
      BACKENDS[backend](trial.signal, canvas, view, onLost, onFail).then((draw) => {
        if (trial.signal.aborted) return;
        view.paint = (columns, rows) => {
          try {
            if (canvas.width !== columns) canvas.width = columns;
            if (canvas.height !== rows) canvas.height = rows;
            draw(columns, rows);
            if (canvas.parentNode) return;
            view.backdrop.append(canvas);
            canvas.animate({ opacity: [0, 1] }, FADE_MS);
            setData(host, 'backend', backend);
          } catch (error) {
            onFail(error);
          }
        };
        onAbort(trial.signal, () => {
          canvas.remove();
          view.paint = undefined;
          delete host.dataset.backend;
          setData(host, 'state', 'poster');
        });
        view.isStale = true;
        view.refresh();
      }, onFail);
    });

    if (attempt.aborted) return;
    trial.abort();
    const detail = { backend, cause };
    host.dispatchEvent(new CustomEvent('scrim-error', { bubbles: true, detail }));
  }
  setData(host, 'state', 'failed');
  if (losses) onLost(); // A GPU that worked once may still be coming back.
});
