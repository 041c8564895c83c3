// Holds textures for the cards in and near view, and no others, within a fixed budget.
import { describeFace, paintFace } from './face.js';
import { loadPhoto } from './photo.js';
/** @import { Card } from './cards.js' */
/** @import { Face } from './face.js' */
/** @import { Layout } from './layout.js' */
/** @import { FetchImage } from './photo.js' */

/**
 * @typedef {object} Held
 * @property {WebGLTexture} texture
 * @property {Card} [card] The measuring of the card that `face` describes.
 * @property {Face} [face]
 * @property {string} [painted] The description that the texture shows, or soon will.
 * @property {boolean} [isBusy]
 * @property {number} [since] When the texture first had its photo.
 */

const BUDGET_BYTES = 56e6;
const BYTES_A_PIXEL = 4 * 4 / 3; // with mipmaps
const LARGEST_SIDE = 4096;
/** Cards are held out to this many times the distance to the gallery's edge. */
export const HELD_REACH = 1.75;

/**
 * Uploads a canvas for sampling at any slant. Throws if it holds an image that CORS forbids.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {HTMLCanvasElement} canvas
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
  if (slant) gl.texParameterf(gl.TEXTURE_2D, slant.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  canvas.width = 0; // Frees its pixels now, not at the next collection.
}

export class Textures {
  /** @type {Map<HTMLImageElement, Held>} */
  held = new Map();
  /** Counts the arrivals of web fonts, each of which may change any title. */
  fonts = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {FetchImage} fetchImage
   * @param {() => void} onPaint
   * @param {() => void} onFail
   */
  constructor(gl, fetchImage, onPaint, onFail) {
    this.gl = gl;
    this.fetchImage = fetchImage;
    this.onPaint = onPaint;
    this.onFail = onFail;
  }

  /**
   * Drops every texture but these cards', and starts on those that are missing or out of date.
   * @param {Card[]} cards
   * @param {Layout} layout
   * @param {number} pixelRatio
   */
  keep(cards, { surface, widest, tallest, titleColor }, pixelRatio) {
    for (const [image, { texture }] of this.held) {
      if (cards.some((card) => card.image === image)) continue;
      this.gl.deleteTexture(texture);
      this.held.delete(image);
    }

    const run = 2 * HELD_REACH * surface.edge * (surface.isVertical ? widest : tallest);
    const density = Math.min(
      pixelRatio + 0.4, // The curve magnifies.
      Math.sqrt(BUDGET_BYTES / BYTES_A_PIXEL / (run + 2 * widest * tallest)),
      LARGEST_SIDE / Math.max(widest, tallest),
    );
    for (const card of cards) {
      const held = this.held.get(card.image) ?? { texture: this.gl.createTexture() };
      this.held.set(card.image, held);
      if (held.card === card || held.isBusy) continue;
      held.card = card;
      held.face = describeFace(card, titleColor, density);
      const description = JSON.stringify([held.face, this.fonts]);
      if (held.painted !== description) this.#paint(held, card, held.face).catch(this.onFail);
      held.painted = description;
    }
  }

  /**
   * @param {Held} held
   * @param {Card} card
   * @param {Face} face
   */
  async #paint(held, card, face) {
    held.isBusy = true;
    const photo = await loadPhoto(card, Math.min(face.density, 2), this.fetchImage);
    if (this.held.get(card.image) === held) {
      upload(this.gl, held.texture, paintFace(face, photo));
      held.since ??= performance.now();
      held.isBusy = false;
      this.onPaint();
    }
    if (photo instanceof ImageBitmap) photo.close();
  }
}
