// Gets a card's photo ready to paint, without decoding it on the main thread.
/** @import { Card } from './rail.js' */

/** @typedef {(url: string) => Promise<Blob>} FetchImage */

/**
 * The image, or the `picture` round it.
 * @param {Card} card
 */
export const photoOf = ({ image }) => image.closest('picture') ?? image;

/**
 * Resolves to nothing if the image is broken.
 * @param {Card} card
 * @param {number} density Pixels wanted for each CSS pixel.
 * @param {FetchImage} fetchImage
 * @returns {Promise<ImageBitmap | HTMLImageElement | undefined>}
 */
export async function loadPhoto(card, density, fetchImage) {
  // A copy lets the browser choose among `srcset` and `source`, and leaves the page's image lazy.
  const tree = /** @type {HTMLElement} */ (photoOf(card).cloneNode(true));
  const copy = tree.querySelector('img') ?? /** @type {HTMLImageElement} */ (tree);
  const covering = Math.max(card.width, card.height * copy.width / copy.height || 0);
  copy.sizes = `${covering * density / devicePixelRatio}px`;
  copy.loading = 'eager';
  await new Promise((resolve) => copy.onload = copy.onerror = resolve);
  if (!copy.naturalWidth) return;

  // Browsers decode only blobs in the background. SVG is not decoded from one at all, and a policy
  // that allows `data:` images seldom allows fetching them.
  if (copy.currentSrc.startsWith('data:')) return copy;
  return fetchImage(copy.currentSrc).then(createImageBitmap).catch(() => copy);
}
