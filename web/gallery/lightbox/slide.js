// One photo or video in the lightbox.
import { isVideo, titleOf } from '../card.js';
import { sourceOf } from '../photo.js';
/** @import { Card, Media } from '../card.js' */

/** @typedef {ReturnType<typeof createSlide>} Slide */

/**
 * @param {HTMLElement} slides The area that it is fitted to.
 * @param {Card} card
 * @param {() => void} onLoad Or on failure. It may have changed its shape.
 */
export function createSlide(slides, card, onLoad) {
  const { image, link, file } = card;
  const isFilm = file ? /\.(mp4|webm)\b/i.test(file) : isVideo(image);
  const media = /** @type {Media} */ (document.createElement(isFilm ? 'video' : 'img'));
  const { style } = media;
  let sharpest = 0;

  // The card's own picture shows until the large one has come.
  style.backgroundImage = `url(${JSON.stringify(sourceOf(card))})`;
  media.onload = media.oncanplay = () => {
    style.backgroundImage = slide.state = '';
    onLoad();
  };
  media.onerror = () => {
    slide.state = 'failed';
    onLoad();
  };
  Object.assign(media, {
    part: 'slide',
    alt: image.alt || titleOf(card),
    draggable: false,
    ...isFilm && { controls: true, playsInline: true, preload: 'none', poster: sourceOf(card) },
  });
  // The link's picture is the one to show, in a smaller size if the card lists it among its own.
  const isListed = !file || image.srcset?.includes(`${link?.getAttribute('href')} `);
  const srcset = (isListed && image.srcset) || '';

  const slide = {
    image,
    media,
    state: isFilm ? '' : 'loading',

    /** Fits it to the area, sharp at a scale. Returns its size. @param {number} scale */
    fit(scale) {
      const shape = media.naturalWidth / media.naturalHeight
        || Number(image.getAttribute('width')) / Number(image.getAttribute('height'))
        || card.width / card.height;
      const width = Math.min(slides.offsetWidth, slides.offsetHeight * shape);
      style.width = `${width}px`;
      style.height = `${width / shape}px`;
      if (width * scale > sharpest * 1.1) {
        media.sizes = `${sharpest = width * scale}px`;
        media.srcset ||= srcset;
        media.src ||= file || (isFilm ? image.currentSrc : sourceOf(card));
      }
      return [width, width / shape];
    },
  };
  return slide;
}
