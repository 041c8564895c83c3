// The texture `shape`: signed distance, in CSS pixels, to the child marked `data-shape`.
/** @import { Feature, StartFeature } from '../types.js' */
import { branch, listen } from '../../shared/lifetime.js';
import { coverElement, createContext, localBox, watchChild } from '../child.js';
import { signedDistances } from '../distance.js';
import { paintSilhouette } from '../silhouette.js';
import { reportError } from '../status.js';

const NOWHERE = 10000;
const MOST_TEXELS = 1e6; // which take a few frames' time to measure

/** @type {StartFeature} */
export default function followShape(signal, view) {
  const { host, frame, effect } = view;
  const index = effect.images.findIndex(({ name }) => name === 'shape');
  /** @type {Element | null | undefined} */
  let child;
  /** @type {AbortController | undefined} */
  let watching;
  let edits = 0;
  let measuredKey = '';
  let isMeasuring = false;

  function onChange() {
    edits++;
    view.refresh();
  }

  /** @param {Element} shape */
  async function findDistances(shape) {
    const { resolution, pixel_ratio: ratio } = frame.values;
    const area = resolution[0] * resolution[1] / ratio[0] ** 2;
    const density = Math.min(1, Math.sqrt(MOST_TEXELS / area));
    const context = createContext({ willReadFrequently: true });
    coverElement(view, context, density);
    await paintSilhouette(view, context, shape);

    const { width, height } = context.canvas;
    const distances = signedDistances(context.getImageData(0, 0, width, height));
    const floats = new Float32Array(distances.length);
    for (let y = 0; y < height; y++) {
      const row = effect.graph.images[index].isBottomUp ? height - 1 - y : y;
      for (let x = 0; x < width; x++) {
        const distance = distances[y * width + x] / density;
        floats[row * width + x] = Math.min(Math.max(distance, -NOWHERE), NOWHERE);
      }
    }
    return { floats, width, height };
  }

  async function measure() {
    isMeasuring = true;
    try {
      frame.pictures[index] = child
        ? await findDistances(child)
        : { floats: Float32Array.of(NOWHERE), width: 1, height: 1 };
      feature.isWaiting = false;
      feature.fault = undefined;
    } catch (cause) {
      reportError(view, { cause: feature.fault = cause });
    }
    isMeasuring = false;
    view.isStale = true;
    queueMicrotask(view.refresh);
  }

  listen(signal, host.ownerDocument.fonts, 'loadingdone', onChange);

  /** @type {Feature} */
  const feature = {
    isWaiting: true,
    restyle({ isVisible }) {
      const found = host.querySelector('[data-shape]');
      if (found !== child) {
        child = found;
        edits++;
        watching?.abort();
        if (child) watchChild((watching = branch(signal)).signal, child, onChange);
      }
      if (child) frame.isExact = view.isPosterWrong = true; // Both were made with no shape.

      const { resolution } = frame.values;
      if (!isVisible || isMeasuring || !(resolution[0] * resolution[1])) return;
      const box = child && localBox(view, child.getBoundingClientRect()).map(Math.round);
      const key = [edits, resolution, box, child && getComputedStyle(child).font].join();
      if (key === measuredKey) return;
      measuredKey = key;
      measure();
    },
  };
  return feature;
}
