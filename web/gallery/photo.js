// Gets a card's photo ready to paint, without decoding it on the main thread.
/** @import { Card } from './cards.js' */

/** @typedef {(url: string) => Promise<Blob>} FetchImage */

/**
 * Resolves to nothing if the image is broken.
 * @param {Card} card
 * @param {number} density Pixels wanted for each CSS pixel.
 * @param {FetchImage} fetchImage
 * @returns {Promise<ImageBitmap | HTMLImageElement | undefined>}
 */
export async function loadPhoto({ image, width, height }, density, fetchImage) {
  // A copy lets the browser choose among `srcset` and `source`, and leaves the page's image lazy.
  const tree = /** @type {HTMLElement} */ ((image.closest('picture') ?? image).cloneNode(true));
  const copy = tree.querySelector('img') ?? /** @type {HTMLImageElement} */ (tree);
  const shape = Number(image.getAttribute('width')) / Number(image.getAttribute('height')) || 1;
  copy.sizes = `${Math.ceil(Math.max(width, height * shape) * density / devicePixelRatio)}px`;
  copy.loading = 'eager';
  copy.removeAttribute('width');
  copy.removeAttribute('height');
  await new Promise((resolve) => copy.onload = copy.onerror = resolve);
  if (!copy.naturalWidth) return;

  // Browsers decode only blobs in the background. SVG is not decoded from one at all, and a policy
  // that allows `data:` images seldom allows fetching them.
  if (copy.currentSrc.startsWith('data:')) return copy;
  return fetchImage(copy.currentSrc).then(createImageBitmap).catch(() => copy);
}
