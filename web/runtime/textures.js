// Loads each texture's image: the one that an attribute names, or the one built into the script.
/** @import { Feature, Texture, View } from './types.js' */
import { TEXTURES } from './effect.js';
import { UNPLANNED } from './levels.js';

/** @param {string} address */
async function fetchImage(address) {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = address;
  await image.decode();
  return image;
}

/**
 * @param {Texture} texture
 * @param {string | null} address
 */
async function loadImage({ file, isBottomUp }, address) {
  const MAX_SIDE = 4096;
  /** @type {ImageBitmapOptions} */
  const options = { premultiplyAlpha: 'none', ...isBottomUp && { imageOrientation: 'flipY' } };
  if (!address) {
    // A blob needs no request, so it works from disk and under any CSP.
    const bytes = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
    return createImageBitmap(new Blob([bytes]), { ...options, colorSpaceConversion: 'none' });
  }
  const image = await fetchImage(address);
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  return createImageBitmap(image, {
    ...options,
    resizeWidth: Math.ceil(image.width * scale),
    resizeHeight: Math.ceil(image.height * scale),
    resizeQuality: 'high',
  });
}

/**
 * @param {AbortSignal} _signal
 * @param {View} view
 * @returns {Feature}
 */
export function followTextures(_signal, view) {
  /** @type {(string | null)[]} */
  let addresses = [];
  view.images = () =>
    Promise.all(TEXTURES.map((texture, index) => loadImage(texture, addresses[index])));
  return {
    restyle() {
      const previous = addresses;
      addresses = TEXTURES.map(({ name }) => view.host.getAttribute(name));
      if (addresses.some((address, index) => address !== previous[index])) view.gpu?.abort();
      if (addresses.some(Boolean)) view.variation = UNPLANNED;
    },
  };
}
