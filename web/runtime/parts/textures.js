// Loads each texture's image: the one that an attribute names, or the file that was built with it.
/** @import { Feature, StartFeature, View } from '../types.js' */
import { reportError } from '../status.js';

const MAX_SIDE = 4096;

// It is known only while the script first runs, and never to a module.
const scriptAddress = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

/**
 * The stylesheet names each file, since bundlers move and rename what a stylesheet names.
 * @param {View} view
 * @param {number} index
 */
function addressOf({ probe, effect }, index) {
  const finder = probe.appendChild(document.createElement('b'));
  finder.hidden = true; // so that nothing is fetched
  finder.part = `image-${index}`;
  const address = getComputedStyle(finder).backgroundImage.match(/^url\("(.*)"\)$/)?.[1];
  finder.remove();
  return address ?? new URL(`${effect.images[index].file}`, scriptAddress || document.baseURI).href;
}

/**
 * A page on disk may not read files, so each image also lies in a script, which it may run.
 * @param {string} address
 * @returns {Promise<string>}
 */
const readFromDisk = (address) => new Promise((resolve, reject) => {
  const script = Object.assign(document.createElement('script'), { src: `${address}.js` });
  script.onload = () => resolve(`${script.dataset.image}`);
  script.onerror = () => reject(Error(`${script.src} is missing`));
  document.head.append(script);
  script.remove();
});

/**
 * @param {string} address
 * @param {ImageBitmapOptions} options
 */
async function loadBuilt(address, options) {
  const response = await fetch(address.startsWith('file:') ? await readFromDisk(address) : address);
  if (!response.ok) throw Error(`${address}: ${response.status}`);
  return createImageBitmap(await response.blob(), { ...options, colorSpaceConversion: 'none' });
}

/**
 * @param {string} address
 * @param {ImageBitmapOptions} options
 */
async function loadGiven(address, options) {
  const image = Object.assign(document.createElement('img'), { crossOrigin: '', src: address });
  await image.decode();
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  return createImageBitmap(image, {
    ...options,
    resizeWidth: Math.ceil(image.width * scale),
    resizeHeight: Math.ceil(image.height * scale),
    resizeQuality: 'high',
  });
}

/** @type {StartFeature} */
export default function followTextures(signal, view) {
  const { host, frame, effect: { images, graph } } = view;
  let loadedKey = '';

  /** @param {(string | null)[]} addresses */
  async function load(addresses) {
    const key = loadedKey = JSON.stringify(addresses);
    const isWanted = () => key === loadedKey && !signal.aborted;
    try {
      await Promise.all(images.map(async (image, index) => {
        if (!image.file) return;
        const address = addresses[index];
        /** @type {ImageBitmapOptions} */
        const options = { premultiplyAlpha: 'none' };
        if (graph.images[index].isBottomUp) options.imageOrientation = 'flipY';
        const source = address
          ? await loadGiven(address, options)
          : await loadBuilt(addressOf(view, index), options);
        const { width, height } = source;
        if (isWanted()) frame.pictures[index] = { source, width, height };
      }));
      if (isWanted()) feature.isWaiting = false;
    } catch (cause) {
      if (isWanted()) reportError(view, { cause: feature.fault = cause });
    }
    view.isStale = true;
    view.refresh();
  }

  /** @type {Feature} */
  const feature = {
    isWaiting: true,
    restyle({ isVisible }) {
      const addresses = images.map(({ name, file, isReserved }) =>
        file && !isReserved ? host.getAttribute(name) : null);
      frame.isExact ||= addresses.some(Boolean); // The plan was measured with the built images.
      if (!isVisible || JSON.stringify(addresses) === loadedKey) return;
      feature.isWaiting = true;
      feature.fault = undefined;
      load(addresses);
    },
  };
  return feature;
}
