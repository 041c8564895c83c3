// Gets a card's photo ready to paint, without decoding it on the main thread.
import { isVideo } from './card.js';
/** @import { Card, Media } from './card.js' */

/** @typedef {(url: string) => Promise<Blob>} FetchImage */

/**
 * @typedef {object} Photo
 * @property {CanvasImageSource & { close?: () => void }} [frame] Missing if the image is broken.
 * @property {number} [shape] Its width over its height.
 * @property {() => Promise<Photo>} [next] If it moves: waits for the next frame.
 */

/** A frame is asked for this much early, so that it is ready when the screen is. */
const LEAD_MS = 8;
const VIDEO_FRAME_MS = 33;

/** @type {WeakMap<Element, string>} What the rail loaded for each image. */
const sources = new WeakMap();

/** @param {number} milliseconds */
const wait = (milliseconds) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds - LEAD_MS));

/**
 * The image, or the `picture` round it.
 * @param {Card} card
 */
const treeOf = ({ image }) => image.closest('picture') ?? image;

/**
 * The address of the card's picture, already loaded if any is.
 * @param {Card} card
 */
export const sourceOf = ({ image }) =>
  sources.get(image) ?? image.poster ?? (image.currentSrc || image.src);

/**
 * Changes whenever the browser might choose another picture for the card.
 * @param {Card} card
 */
export const photoKey = (card) => treeOf(card).outerHTML + [...treeOf(card).children]
  .map((source) => matchMedia(/** @type {HTMLSourceElement} */ (source).media).matches);

/**
 * @param {Media} video
 * @returns {Promise<Photo>}
 */
async function nextOfVideo(video) {
  await wait(VIDEO_FRAME_MS);
  if (video.readyState < 2) {
    await new Promise((resolve) => video.addEventListener('canplay', resolve, { once: true }));
  }
  const shape = video.videoWidth / video.videoHeight;
  return { frame: video, shape, next: () => nextOfVideo(video) };
}

/**
 * @param {Blob} blob
 * @param {number} shape
 * @param {number} [width] To shrink it to.
 * @returns {Promise<Photo>}
 */
async function decode(blob, shape, width) {
  // Only this decoder gives an animation's frames, and shrinks a huge photo in the background.
  if (!self.ImageDecoder || (!width && blob.type === 'image/jpeg')) {
    const frame = await createImageBitmap(blob, { resizeWidth: width, resizeQuality: 'high' });
    return { frame, shape };
  }
  const decoder = new ImageDecoder({
    data: await blob.arrayBuffer(),
    type: blob.type,
    desiredWidth: width,
    desiredHeight: width && width / shape,
  });
  /** @type {(frameIndex: number) => Promise<Photo>} */
  const frameAt = async (frameIndex) => {
    const { image: frame } = await decoder.decode({ frameIndex });
    const { frameCount } = decoder.tracks[0];
    const next = () => wait(Number(frame.duration) / 1000)
      .then(() => frameAt((frameIndex + 1) % frameCount));
    return { frame, shape, next: frameCount > 1 ? next : undefined };
  };
  return frameAt(0);
}

/**
 * @param {Card} card
 * @param {number} density Pixels wanted for each CSS pixel.
 * @param {FetchImage} fetchImage
 * @returns {Promise<Photo>}
 */
export async function loadPhoto(card, density, fetchImage) {
  const { image, width, height } = card;
  const tree = treeOf(card);
  // A script that loads images as they scroll into view never sees these do so.
  for (const source of [tree, ...tree.children]) {
    for (const { name, value } of [...source.attributes]) {
      const real = name.match(/^data-(?:lazy-)?(src|srcset)$/)?.[1];
      if (real && source.getAttribute(real) !== value) source.setAttribute(real, value);
    }
  }
  if (image.loading === 'lazy' && !image.matches('[width][height]')) image.loading = 'eager';

  // A copy lets the browser choose among `srcset` and `source`, and leaves the page's image lazy.
  const clone = /** @type {HTMLImageElement} */ (
    isVideo(image) ? Object.assign(new Image(), { src: image.poster }) : tree.cloneNode(true));
  const copy = clone.querySelector('img') ?? clone;
  const wanted = Math.max(width, height * copy.width / copy.height || 0) * density;
  copy.sizes = `${wanted / devicePixelRatio}px`;
  copy.loading = 'eager';
  if (image.matches('[src],[srcset],[poster],picture *')) {
    await new Promise((resolve) => copy.onload = copy.onerror = resolve);
  }

  const { currentSrc, naturalWidth, naturalHeight } = copy;
  const shape = naturalWidth / naturalHeight;
  /** @type {Photo} */
  let photo = {};
  if (naturalWidth) {
    sources.set(image, currentSrc);
    photo = { frame: copy, shape };
    // Browsers decode only blobs in the background. SVG is not decoded from one at all, and a
    // policy that allows `data:` images seldom allows fetching them.
    if (!currentSrc.startsWith('data:')) {
      const ample = 2 * density * Math.max(width, height * shape);
      photo = await fetchImage(currentSrc)
        .then((blob) => decode(blob, shape, naturalWidth > ample ? ample : undefined))
        .catch(() => photo);
    }
  }
  if (isVideo(image)) photo.next = () => nextOfVideo(image);
  return photo;
}
