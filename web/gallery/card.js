// What the page's own markup says of a card.

/** @typedef {ReturnType<typeof measureCard>} Card */
/** @typedef {HTMLImageElement & HTMLVideoElement} Media One or the other. */

/** Each of these is a card. The stylesheet makes the same choice. */
export const MEDIA = ':is(img,video):not(figcaption *,.emoji)';

const CONTROL = 'scrim-gallery :is(a[href],button,[tabindex])';
const MEDIA_LINK = /\.(jpe?g|png|webp|avif|gif|mp4|webm)$/i;

/** @param {Element} media */
export const isVideo = (media) => media.matches('video');

/**
 * @param {Media} image
 * @param {boolean} isVertical
 * @param {number} longest A card that is longer in the row is scaled down on the rail.
 */
export function measureCard(image, isVertical, longest) {
  const item = /** @type {HTMLElement} */ (
    image.closest('scrim-gallery>*,scrim-gallery>:is(ul,ol,div:only-child)>*'));
  const { offsetWidth, offsetHeight } = image;
  const [start, extent]
    = isVertical ? [item.offsetTop, offsetHeight] : [item.offsetLeft, offsetWidth];
  const scale = image.matches('[data-panorama]') ? 1 : Math.min(longest / extent, 1);
  const [width, height, length] = [offsetWidth * scale, offsetHeight * scale, extent * scale];
  /** @type {HTMLAnchorElement | null} Or a button. */
  const link = image.closest(CONTROL) ?? item.querySelector(CONTROL);
  // A link to a picture only stands in for the lightbox, where no script runs.
  const isAway = link && (!MEDIA_LINK.test(link.pathname) || link.matches('[target],[download]'));
  const file = (!isAway && link?.href) || '';
  const center = start + extent / 2;
  return { image, item, link, isAway, file, width, height, length, extent, center };
}

/**
 * What follows # in the card's address.
 * @param {Card} card
 */
export const nameOf = ({ item, file, image }) => item.dataset.name
  ? encodeURIComponent(item.dataset.name)
  : (file || image.currentSrc || image.src).match(/([^/?#]*)\.\w+([?#]|$)/)?.[1];

/**
 * A node's text, where an emoji image gives its alt text.
 * @param {any} node
 * @returns {string}
 */
const textOf = (node) => node.querySelector?.('img')
  ? [...node.childNodes].map(textOf).join('')
  : node.alt ?? node.innerText ?? node.wholeText?.replace(/\s+/g, ' ');

/** @param {Card} card */
export function titleOf({ item }) {
  const caption = item.querySelector('figcaption');
  return (caption ? textOf(caption) : item.innerText).trim();
}
