// Follows the page: its theme, and the colour of the text on top.
/** @import { View } from './types.js' */
import { listen, onAbort } from '../shared/lifetime.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/**
 * Writes only a change, since every write is observed.
 * @param {HTMLElement} host
 * @param {string} key
 * @param {string} value
 */
export function setData(host, key, value) {
  if (host.dataset[key] !== value) host.dataset[key] = value;
}

/**
 * Any CSS colour as sRGB, then alpha unless it is opaque, from 0 to 1.
 * @param {View} view
 * @param {string} color
 */
export function resolveColor({ backdrop }, color) {
  backdrop.style.outlineColor = `color-mix(in srgb, ${color}, ${color})`;
  const numbers = getComputedStyle(backdrop).outlineColor.match(/-?\d[\d.e-]*/g) ?? [];
  return numbers.map((number) => Math.min(Math.max(+number, 0), 1));
}

/**
 * The most light that may lie behind light text or, negated, the most shade behind dark text.
 * @param {number[]} text
 */
function legibleLimit(text) {
  const CONTRAST = 4.65; // 4.5, with room for dithering and rounding
  const alpha = text[3] ?? 1;
  // Luminance and WCAG's flare, for the text over a grey. Translucent text is taken at its worst.
  const over = (/** @type {number} */ grey) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) =>
    sum + weight * ((text[i] * alpha + grey * (1 - alpha) + 0.055) / 1.055) ** 2.4, 0.05);
  return over(0.5) > 0.229
    ? Math.max(over(0) / CONTRAST - 0.05, 1e-4)
    : Math.min(over(1) * CONTRAST - 1.05, -1e-4);
}

/** @param {View} view */
export function readStyle(view) {
  const { host, block } = view;
  const scheme = host.getAttribute('theme') || getComputedStyle(host).colorScheme;
  const allowsDark = scheme.includes('dark');
  const isDark = allowsDark === scheme.includes('light') ? prefersDark.matches : allowsDark;
  setData(host, 'scheme', isDark ? 'dark' : 'light');
  block[5] = +isDark;
  block[7] = host.hasAttribute('legible') ? legibleLimit(resolveColor(view, 'currentColor')) : 0;
}

/**
 * A shader's text, with the `legible` stage compiled in only if the element wants it.
 * @param {View} view
 * @param {string} source
 */
export const forView = ({ block }, source) =>
  block[7] ? source.replace(/(SCRIM_LEGIBLE.*)false/, '$1true') : source;

/**
 * Attributes and the device's setting are caught before the frame that shows them. Any other
 * change of style starts a transition on the backdrop, which tells of it a frame later.
 * @param {AbortSignal} signal
 * @param {View} view
 */
export function watchStyle(signal, { host, backdrop, refresh }) {
  const observer = new MutationObserver(refresh);
  for (let node = /** @type {any} */ (host); node; node = node.parentNode ?? node.host) {
    observer.observe(node, { attributes: true });
  }
  onAbort(signal, () => observer.disconnect());
  listen(signal, prefersDark, 'change', refresh);
  listen(signal, backdrop, 'transitionrun', refresh);
}
