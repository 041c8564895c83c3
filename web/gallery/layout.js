// Reads the gallery's settings and measures its row, once for each change to either.
import { measureRail } from './rail.js';

/** @typedef {ReturnType<typeof readLayout>} Layout */

const AUTOPLAY_SECONDS = 5;

/**
 * Red, green, blue and alpha, from 0 to 1.
 * @param {string} color As `color(srgb r g b / a)` or `rgba(r, g, b, a)`, perhaps with no alpha.
 */
const channels = (color) => [...color.match(/-?\d[\d.e-]*/g) ?? [], 1].slice(0, 4)
  .map((value, channel) => +value / (channel < 3 && color[0] === 'r' ? 255 : 1));

/**
 * @param {HTMLElement} gallery
 * @param {HTMLElement} layer The stylesheet resolves the settings on this element.
 */
export function readLayout(gallery, layer) {
  const { offsetWidth: width, offsetHeight: height } = layer;
  const style = getComputedStyle(layer);
  /** @param {string} name */
  const setting = (name) => style.getPropertyValue(`--scrim-${name}`).trim();

  const isVertical = gallery.toggleAttribute('data-vertical', setting('direction') === 'vertical');
  const edge = (isVertical ? height : width) / 2;
  const angle = +style.flexGrow * Math.PI / 360;
  const radius = edge / Math.tan(angle);
  const arc = radius * angle;
  const shortestLoop = { true: 0, false: Infinity }[setting('loop')] ?? 2 * edge;
  const rail = measureRail(gallery, isVertical, 2 * edge, shortestLoop);

  return {
    rail,
    width,
    height,
    edge,
    isVertical,
    /** Seconds from card to card, if the rail moves on by itself. */
    autoplay: setting('autoplay') === 'true' ? AUTOPLAY_SECONDS : parseFloat(setting('autoplay')),
    hasLightbox: setting('lightbox') !== 'false' && 'HTMLDialogElement' in window,
    /** Which way the list runs on screen. */
    sign: !isVertical && style.direction === 'rtl' ? -1 : 1,
    curl: 1 - +style.fillOpacity,
    bulge: +style.flexShrink * arc,
    /** Its curl and bulge change with each frame's strain. */
    surface: { radius, arc, curl: 0, bulge: 0 },
    widest: Math.max(...rail.cards.map((card) => card.width)),
    tallest: Math.max(...rail.cards.map((card) => card.height)),
    corner: parseFloat(style.borderRadius),
    color: style.color,
    ink: channels(style.outlineColor),
    grid: channels(style.borderColor),
  };
}
