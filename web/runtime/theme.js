// Follows the page: its theme, and the colour of the text on top.
/** @import { View } from './types.js' */
import { listen, onAbort } from '../shared/lifetime.js';
import { windowOf } from '../shared/window.js';
import { resolveColor, weigh } from './color.js';

/**
 * The colour of a heading or paragraph that lies straight on the effect, if it is plainly pale or
 * plainly dark: many pages colour those, and not the element.
 * @param {View} view
 */
function childColor(view) {
  const text = view.host.querySelector('h1, h2, h3') ?? view.host.querySelector('p');
  if (!text) return undefined;
  for (let node = text; node !== view.host; node = /** @type {Element} */ (node.parentElement)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(node);
    if (backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none') return undefined;
  }
  const color = resolveColor(view, getComputedStyle(text).color);
  return color[3] > 0.5 && Math.abs(weigh(color) - 0.5) > 0.3 ? color : undefined;
}

/**
 * The most light that may lie behind light text or, negated, the most shade behind dark text.
 * @param {number[]} text
 */
function legibleLimit(text) {
  const CONTRAST = 4.65; // 4.5, with room for dithering and rounding
  const alpha = text[3];
  // Luminance and WCAG's flare, for the text over a grey. Translucent text is taken at its worst.
  const over = (/** @type {number} */ grey) => 0.05 + weigh(text.map((channel) =>
    ((Math.min(Math.max(channel, 0), 1) * alpha + grey * (1 - alpha) + 0.055) / 1.055) ** 2.4));
  return over(0.5) > 0.229
    ? Math.max(over(0) / CONTRAST - 0.05, 1e-4)
    : Math.min(over(1) * CONTRAST - 1.05, -1e-4);
}

/**
 * The stylesheet finds the nearest marker, and goes by the element's colour in the same way.
 * @param {View} view
 */
export function readTheme(view) {
  const { host, probe, frame, options } = view;
  const text = resolveColor(view, 'currentColor');
  options.isLegible = host.hasAttribute('legible');
  frame.limit = options.isLegible ? legibleLimit(text) : 0;

  const marked = getComputedStyle(host).getPropertyValue('--scrim-color-scheme').trim();
  const scheme = [host.getAttribute('theme'), marked].find((name) =>
    /^(light|dark)$/.test(`${name}`))
  ?? (weigh((!options.isLegible && childColor(view)) || text) > 0.5 ? 'dark' : 'light');
  frame.values.dark = [+(scheme === 'dark')];
  probe.style.colorScheme = scheme; // for light-dark()
}

/**
 * Attributes and the device's setting are caught before the frame that shows them. Any other
 * change of style starts a transition on the probe, which tells of it a frame later.
 * @param {AbortSignal} signal
 * @param {View} view
 */
export function watchStyle(signal, { effect, host, probe, refresh }) {
  const observer = new MutationObserver(refresh);
  for (let node = /** @type {any} */ (host); node; node = node.parentNode ?? node.host) {
    observer.observe(node, { attributes: true, childList: node === host });
  }
  onAbort(signal, () => observer.disconnect());
  listen(signal, windowOf(host).matchMedia('(prefers-color-scheme: dark)'), 'change', refresh);

  const parameters = effect.parameters.map(({ name }) => `--scrim-own-${name}`);
  probe.style.transitionProperty = ['color', '--scrim-color-scheme', ...parameters].join();
  listen(signal, probe, 'transitionrun', refresh);
}
