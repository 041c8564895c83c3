// Holds textures for the cards in and near view, and no others, within a fixed budget.
import { describeFace } from './face.js';
import { loadPhoto, photoOf } from './photo.js';
/** @import { Layout } from './layout.js' */
/** @import { FetchImage } from './photo.js' */
/** @import { Card } from './rail.js' */

/**
 * @typedef {object} Held
 * @property {WebGLTexture} texture
 * @property {Card} [card] The measuring of the card that was last looked at.
 * @property {string} [key] Of the face that the texture shows, or soon will.
 * @property {boolean} [isBusy]
 * @property {number} [since] When the texture first had its photo.
 */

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
 * @param {() => void} onPaint
 * @param {() => void} onFail
 */
export function createTextures(gl, fetchImage, onPaint, onFail) {
  const BUDGET_PIXELS = 10e6; // 53 MB with mipmaps
  /** @type {Map<HTMLImageElement, Held>} */
  const textures = new Map();

  /**
   * @param {Card[]} cards
   * @param {Layout} layout
   * @param {number} pixelRatio
   * @param {number} fonts Counts the arrivals of web fonts, each of which may change any title.
   */
  return (cards, { edge, isVertical, widest, tallest, color }, pixelRatio, fonts) => {
    textures.forEach(({ texture }, image) => {
      if (cards.some((card) => card.image === image)) return;
      gl.deleteTexture(texture);
      textures.delete(image);
    });

    const area = 2 * (HELD_REACH * edge * (isVertical ? widest : tallest) + widest * tallest);
    // The curve magnifies, so a texture is finer than the screen if the budget allows.
    const density = Math.min(pixelRatio + 0.4, Math.sqrt(BUDGET_PIXELS / area));
    for (const card of cards) {
      const held = textures.get(card.image) ?? { texture: gl.createTexture() };
      textures.set(card.image, held);
      if (held.card === card || held.isBusy) continue;
      held.card = card;
      const face = describeFace(card, color, density);
      const key = face.key + photoOf(card).outerHTML + fonts;
      if (held.key === key) continue;
      held.key = key;
      held.isBusy = true;
      loadPhoto(card, Math.min(density, 2), fetchImage).then((photo) => {
        if (textures.get(card.image) === held) upload(gl, held.texture, face.paint(photo));
        /** @type {ImageBitmap | undefined} */ (photo)?.close?.();
        held.since ??= performance.now();
        held.isBusy = false;
        onPaint();
      }).catch(onFail);
    }
    return textures;
  };
}
