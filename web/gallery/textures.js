// Holds textures for the cards in and near view, and no others, within a fixed budget.
import { describeFace } from './face.js';
import { loadPhoto, photoKey } from './photo.js';
/** @import { Card } from './card.js' */
/** @import { Layout } from './layout.js' */
/** @import { FetchImage, Photo } from './photo.js' */

/** @typedef {ReturnType<typeof createTextures>} KeepTextures */

/**
 * @typedef {object} Held
 * @property {WebGLTexture} texture
 * @property {Card} [card] The measuring of the card that was last looked at.
 * @property {string} [key] Of the face that the texture shows, or soon will.
 * @property {ReturnType<typeof describeFace>} [face]
 * @property {Photo['next']} [next] If the photo moves.
 * @property {boolean} [isBusy]
 * @property {number} failures
 * @property {number} [since] When the texture first had its photo.
 */

const BUDGET_PIXELS = 10e6; // 53 MB with mipmaps
const LONGEST_SIDE = 4096; // Android's limit
const FIRST_RETRY_MS = 1000;

/** Cards are held out to this many times the distance to the gallery's edge. */
export const HELD_REACH = 1.75;

/**
 * Throws if the canvas holds an image that CORS forbids.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {OffscreenCanvas} canvas
 */
function upload(gl, texture, canvas) {
  const slant = gl.getExtension('EXT_texture_filter_anisotropic');
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  if (slant) gl.texParameteri(gl.TEXTURE_2D, slant.TEXTURE_MAX_ANISOTROPY_EXT, 4);
}

/**
 * Returns a function that drops every texture but some cards', starts on those that are missing
 * or out of date, and returns what is held for each image.
 * @param {WebGL2RenderingContext} gl
 * @param {FetchImage} fetchImage
 * @param {(card: Card) => boolean} isPlaying
 * @param {() => void} onPaint
 * @param {() => void} onFail
 */
export function createTextures(gl, fetchImage, isPlaying, onPaint, onFail) {
  /** @type {Map<Element, Held>} */
  const textures = new Map();

  /**
   * @param {Held} held
   * @param {Promise<Photo>} coming
   */
  async function paint(held, coming) {
    held.isBusy = true;
    held.next = undefined;
    const photo = await coming;
    if (held.face) upload(gl, held.texture, held.face.paint(photo));
    photo.frame?.close?.();
    held.next = photo.next;
    held.since ??= performance.now();
    if (photo.frame || photo.next) return;
    setTimeout(() => {
      held.key = held.card = undefined;
      onPaint();
    }, FIRST_RETRY_MS * 2 ** held.failures++);
  }

  /**
   * @param {Card[]} cards
   * @param {Layout} layout
   * @param {number} pixelRatio
   * @param {number} fonts Counts the arrivals of web fonts, each of which may change any title.
   */
  return (cards, { edge, isVertical, widest, tallest, color }, pixelRatio, fonts) => {
    textures.forEach((held, image) => {
      if (cards.some((card) => card.image === image)) return;
      gl.deleteTexture(held.texture);
      held.face = undefined;
      textures.delete(image);
    });

    const area = 2 * (HELD_REACH * edge * (isVertical ? widest : tallest) + widest * tallest);
    // The curve magnifies, so a texture is finer than the screen if the budget allows.
    const finest = Math.min(pixelRatio + 0.4, Math.sqrt(BUDGET_PIXELS / area));
    for (const card of cards) {
      const held = textures.get(card.image) ?? { texture: gl.createTexture(), failures: 0 };
      const done = () => {
        held.isBusy = false;
        onPaint();
      };
      textures.set(card.image, held);
      if (held.isBusy) continue;
      if (held.card !== card) {
        const density = Math.min(finest, LONGEST_SIDE / Math.max(card.width, card.height));
        const before = held.key;
        held.card = card;
        held.face = describeFace(card, color, density);
        held.key = held.face.key + photoKey(card) + fonts;
        if (held.key !== before) {
          paint(held, loadPhoto(card, Math.min(density, 2), fetchImage)).then(done, onFail);
          continue;
        }
      }
      // A video that CORS forbids keeps its poster.
      if (held.next && isPlaying(card)) paint(held, held.next()).then(done, done);
    }
    return textures;
  };
}
