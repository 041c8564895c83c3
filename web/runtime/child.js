// A child of the element that a shader sees: where it lies, when it changes, and its pixels.
/** @import { View } from './types.js' */
import { listen, onAbort } from '../shared/lifetime.js';

/** @typedef {HTMLImageElement | HTMLVideoElement | HTMLCanvasElement} Media */

/**
 * Calls back when the child loads, is resized or is edited.
 * @param {AbortSignal} signal
 * @param {Element} child
 * @param {() => void} onChange
 */
export function watchChild(signal, child, onChange) {
  const resizes = new ResizeObserver(onChange);
  const edits = new MutationObserver(onChange);
  resizes.observe(child);
  edits.observe(child, { attributes: true, characterData: true, childList: true, subtree: true });
  for (const type of ['load', 'error', 'loadeddata', 'resize']) {
    listen(signal, child, type, onChange);
  }
  onAbort(signal, () => [resizes, edits].forEach((observer) => observer.disconnect()));
}

/**
 * A box of the window, in the element's own CSS pixels, however the page scales the element.
 * @param {View} view
 * @param {DOMRect} box
 */
export function localBox({ backdrop }, { x, y, width, height }) {
  const outer = backdrop.getBoundingClientRect();
  const scale = parseFloat(getComputedStyle(backdrop).width) / outer.width;
  return [x - outer.x, y - outer.y, width, height].map((length) => length * scale);
}

/**
 * Zeros until it has loaded.
 * @param {Media} media
 */
export function naturalSize(media) {
  if ('naturalWidth' in media) {
    return media.complete ? [media.naturalWidth, media.naturalHeight] : [0, 0];
  }
  if ('videoWidth' in media) {
    return media.readyState >= media.HAVE_CURRENT_DATA
      ? [media.videoWidth, media.videoHeight]
      : [0, 0];
  }
  return [media.width, media.height];
}

/**
 * A computed length, such as `calc(100% - 8px)`.
 * @param {string} text
 * @param {number} whole what percentages are of
 */
const lengthOf = (text, whole) => [...text.replaceAll(' ', '').matchAll(/(-?[\d.]+)(%|px)/g)]
  .reduce((sum, [, number, unit]) => sum + +number * (unit === '%' ? whole / 100 : 1), 0);

/**
 * Where the browser paints the media: `box` is its content box, and `image` the whole image as
 * `object-fit` and `object-position` put it.
 * @param {View} view
 * @param {Media} media
 */
export function placeMedia(view, media) {
  const style = getComputedStyle(media);
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map((side) =>
    parseFloat(style.getPropertyValue(`border-${side}-width`))
    + parseFloat(style.getPropertyValue(`padding-${side}`)));
  const [x, y, width, height] = localBox(view, media.getBoundingClientRect());
  const corner = [x + left, y + top];
  const room = [width - left - right, height - top - bottom];

  const natural = naturalSize(media);
  const fills = room.map((length, axis) => length / natural[axis]);
  const scale = {
    'contain': Math.min(...fills),
    'cover': Math.max(...fills),
    'none': 1,
    'scale-down': Math.min(1, ...fills),
  }[style.objectFit];
  const size = natural.map((length, axis) => length * (scale ?? fills[axis]));
  const start = style.objectPosition.split(/ (?![^(]*\))/)
    .map((text, axis) => corner[axis] + lengthOf(text, room[axis] - size[axis]));
  const radius = lengthOf(style.borderTopLeftRadius.split(' ')[0], Math.min(...room));

  // The browser moves each edge to a whole pixel.
  const ratio = view.frame.values.pixel_ratio[0];
  const snap = (/** @type {number} */ length) => Math.round(length * ratio) / ratio;
  /** @type {(from: number[], lengths: number[]) => number[]} */
  const snapped = (from, lengths) => [
    ...from.map(snap),
    ...lengths.map((length, axis) => snap(from[axis] + length) - snap(from[axis])),
  ];
  return { box: snapped(corner, room), image: snapped(start, size), radius };
}

/**
 * Paints the media as the page does, on a context that counts in the element's CSS pixels.
 * @param {CanvasRenderingContext2D} context
 * @param {Media} media
 * @param {ReturnType<typeof placeMedia>} place
 */
export function paintMedia(context, media, { box, image, radius }) {
  context.save();
  context.beginPath();
  context.roundRect(box[0], box[1], box[2], box[3], radius);
  context.clip();
  context.imageSmoothingQuality = 'high';
  context.drawImage(media, image[0], image[1], image[2], image[3]);
  context.restore();
}

/** @param {CanvasRenderingContext2DSettings} [settings] */
export const createContext = (settings) => /** @type {CanvasRenderingContext2D} */ (
  document.createElement('canvas').getContext('2d', settings));

/**
 * Clears the context, and spreads the element's CSS pixels over this many of its own.
 * @param {View} view
 * @param {CanvasRenderingContext2D} context
 * @param {number} density
 */
export function coverElement({ backdrop }, context, density) {
  const style = getComputedStyle(backdrop);
  const size = [style.width, style.height].map(parseFloat);
  const [width, height] = size.map((length) => Math.max(Math.round(length * density), 1));
  Object.assign(context.canvas, { width, height });
  context.scale(width / size[0], height / size[1]);
}

/**
 * The error that says why the browser keeps the media's pixels from scripts, if it does.
 * @param {Media} media
 */
export function findTaint(media) {
  const context = createContext({ willReadFrequently: true });
  try {
    context.drawImage(media, 0, 0, 1, 1);
    context.getImageData(0, 0, 1, 1);
  } catch (cause) {
    const source = 'currentSrc' in media ? media.currentSrc : 'the canvas';
    const cure = 'serve it from this origin, or with CORS and a crossorigin attribute';
    return Error(`The effect may not read ${source}: ${cure}`, { cause });
  }
}
