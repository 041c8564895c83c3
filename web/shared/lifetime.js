// Ties listeners and clean-up to an AbortSignal, so that one abort undoes everything.

/**
 * @param {AbortSignal} signal
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} listener
 */
export const listen = (signal, target, type, listener) =>
  target.addEventListener(type, listener, { signal });

/**
 * Cleans up when the signal aborts, or now if it has: asynchronous work may finish too late.
 * @param {AbortSignal} signal
 * @param {() => void} cleanUp
 */
export const onAbort = (signal, cleanUp) =>
  signal.aborted ? cleanUp() : signal.addEventListener('abort', cleanUp);

/**
 * A shorter life within the signal's.
 * @param {AbortSignal} signal
 */
export function branch(signal) {
  const controller = new AbortController();
  onAbort(signal, () => controller.abort());
  return controller;
}
