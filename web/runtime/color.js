// Colours, as the browser resolves them for an element.
/** @import { View } from './types.js' */

/**
 * Any CSS colour as red, green, blue and alpha, from 0 to 1 if it lies within the space.
 * @param {View} view
 * @param {string} color
 */
export function resolveColor({ probe }, color, space = 'srgb') {
  probe.style.outlineColor = space === 'srgb'
    ? `color-mix(in srgb, ${color}, ${color})`
    : `color(from ${color} ${space} r g b / alpha)`;
  const text = getComputedStyle(probe).outlineColor;
  const [red, green, blue, alpha = 1] = (text.match(/[ (]-?\d[\d.e-]*/g) ?? [])
    .map((number) => +number.slice(1));
  const unit = text.startsWith('rgb') ? 255 : 1; // as older browsers answer
  return [red / unit, green / unit, blue / unit, alpha];
}

/** @param {number[]} channels */
export const weigh = ([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;
