// Starts GPU work afresh each time that its context or device is lost.
import { branch } from './lifetime.js';

/**
 * Calls `start` now and after each loss, waiting longer each time. An attempt makes a new canvas,
 * calls `onLost` on `webglcontextlost` or the like, and cleans up when its own signal aborts.
 * @param {AbortSignal} signal
 * @param {(attempt: AbortSignal, onLost: () => void, losses: number) => void} start
 */
export function keepAlive(signal, start, losses = 0) {
  const FIRST_WAIT_MS = 500;
  if (signal.aborted) return;
  const attempt = branch(signal);
  start(attempt.signal, () => {
    if (attempt.signal.aborted) return;
    attempt.abort();
    setTimeout(() => keepAlive(signal, start, losses + 1), FIRST_WAIT_MS * 2 ** losses);
  }, losses);
}
