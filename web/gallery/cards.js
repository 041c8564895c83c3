// Finds the cards in the page's own markup: one for each image, with its link and caption.

/**
 * @typedef {object} Card
 * @property {HTMLImageElement} image
 * @property {HTMLElement} item The largest element that holds this image and no other.
 * @property {HTMLAnchorElement | null} link
 * @property {number} width
 * @property {number} height
 */

/**
 * The cards that the stylesheet shows, at the size that it gives them.
 * @param {HTMLElement} gallery
 * @returns {Card[]}
 */
export function findCards(gallery) {
  const images = [...gallery.querySelectorAll('img')].filter((image) => image.offsetWidth);
  return images.map((image, index) => {
    /** @param {HTMLElement} element */
    const isRow = (element) => element.matches('scrim-gallery, ul, ol')
      || element.contains(images[index - 1] ?? null) || element.contains(images[index + 1] ?? null);

    /** @type {HTMLElement} */
    let item = image;
    while (item.parentElement && !isRow(item.parentElement)) item = item.parentElement;
    /** @type {HTMLAnchorElement | null} */
    const link = image.closest('a[href]') ?? item.querySelector('a[href]');
    return { image, item, link, width: image.offsetWidth, height: image.offsetHeight };
  });
}
