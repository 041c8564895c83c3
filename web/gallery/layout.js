// Reads the gallery's settings and measures its row, once for each change to either.
import { findCards } from './cards.js';
import { Rail, clamp } from './rail.js';
import { Surface } from './surface.js';

/** @typedef {ReturnType<typeof readLayout>} Layout */

/**
 * Any CSS colour, premultiplied, as the browser resolves it.
 * @param {string} color
 */
function readColor(color) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
  pen.fillStyle = color;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, 255].map((channel) => channel * alpha / 255 ** 2);
}

/**
 * @param {HTMLElement} gallery
 * @param {HTMLElement} layer The stylesheet resolves the settings on this element.
 */
export function readLayout(gallery, layer) {
  const style = getComputedStyle(layer);
  /** @param {string} name */
  const setting = (name) => style.getPropertyValue(`--scrim-${name}`).trim();
  /** @type {(name: string, usual: number, least: number, most: number) => number} */
  const number = (name, usual, least, most) => {
    const value = parseFloat(setting(name));
    return isNaN(value) ? usual : clamp(value, least, most);
  };

  const isVertical = setting('direction') === 'vertical';
  if (gallery.hasAttribute('data-vertical') !== isVertical) gallery.toggleAttribute('data-vertical');

  const bend = number('bend', 76, 1, 120) * Math.PI / 180;
  const surface = new Surface(layer.offsetWidth, layer.offsetHeight, isVertical, bend);
  const rail = new Rail(findCards(gallery), isVertical);
  const loop = setting('loop');
  const fillsView = rail.last > 1 && rail.lap > 2 * surface.edge;
  rail.loops = loop === 'true' || (loop !== 'false' && fillsView);

  return {
    rail,
    surface,
    /** Which way the list runs on screen. */
    sign: !isVertical && style.direction === 'rtl' ? -1 : 1,
    flatness: number('flatness', 0, 0, 1),
    bulge: number('bulge', 1, 0, 2) * 0.1,
    widest: rail.cards.reduce((most, card) => Math.max(most, card.width), 0),
    tallest: rail.cards.reduce((most, card) => Math.max(most, card.height), 0),
    titleColor: style.color,
    ink: readColor(style.outlineColor),
    grid: readColor(style.borderTopColor),
  };
}
