// Reads the gallery's settings and measures its row, once for each change to either.
import { measureRail } from './rail.js';

/** @typedef {ReturnType<typeof readLayout>} Layout */

/**
 * @param {HTMLElement} gallery
 * @param {HTMLElement} layer The stylesheet resolves the settings on this element.
 */
export function readLayout(gallery, layer) {
  const { offsetWidth: width, offsetHeight: height } = layer;
  const style = getComputedStyle(layer);
  /** @param {string} name */
  const setting = (name) => style.getPropertyValue(`--scrim-${name}`);
  /** @param {string} color As `color(srgb r g b / a)`, where an alpha of 1 is left out. */
  const channels = (color) => [...color.match(/-?\d[\d.e-]*/g) ?? [], 1].slice(0, 4).map(Number);

  const isVertical = gallery.toggleAttribute('data-vertical', setting('direction') === 'vertical');
  const edge = (isVertical ? height : width) / 2;
  const angle = +setting('gallery-angle');
  const radius = edge / Math.tan(angle);
  const arc = radius * angle;
  const shortestLoop = { true: 0, false: Infinity }[setting('loop')] ?? 2 * edge;
  const rail = measureRail(gallery, isVertical, shortestLoop);

  return {
    rail,
    width,
    height,
    edge,
    isVertical,
    /** Which way the list runs on screen. */
    sign: !isVertical && style.direction === 'rtl' ? -1 : 1,
    curl: +setting('gallery-curl'),
    bulge: +setting('gallery-bulge') * arc,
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
