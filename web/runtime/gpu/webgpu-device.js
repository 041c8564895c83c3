// The one WebGPU device that all effects on a page share. It is never destroyed, because in Firefox
// that stops the page's other devices too.

/**
 * @typedef {object} Loan
 * @property {Promise<GPUDevice>} [opening]
 * @property {boolean} [hasWorked] some frame has been finished on it
 */

/** @type {Loan} */
export const loan = /** @type {any} */ (globalThis)[Symbol.for('scrim device')] ??= {};

async function openDevice() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'low-power' });
  if (!adapter) {
    loan.opening = undefined;
    throw Error('No WebGPU adapter');
  }
  const requiredFeatures = /** @type {GPUFeatureName[]} */ (['float32-filterable'])
    .filter((feature) => adapter.features.has(feature));
  const device = await adapter.requestDevice({ requiredFeatures });

  loan.hasWorked = false;
  device.lost.then((info) => {
    // A device that goes before it has shown anything would only do so again.
    loan.opening = loan.hasWorked ? undefined : Promise.reject(info);
    loan.opening?.catch(() => {});
    // Unlike a promise, an event lets go of the elements that have left.
    device.dispatchEvent(new Event('scrim-lost'));
  });
  return device;
}

export const borrowDevice = () => loan.opening ??= openDevice();
