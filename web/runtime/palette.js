// Turns the colours that a page gives into those that the shader gets.
/** @import { Parameter, View } from './types.js' */
import { resolveColor } from './color.js';

/** @param {number[]} color */
export const colorText = ([red, green, blue, alpha = 1]) =>
  `color(srgb ${red} ${green} ${blue} / ${alpha})`;

/** @param {number} lane */
const inSteps = (lane) => Math.round(Math.min(Math.max(lane, 0), 1) * 255) / 255;

/**
 * A colour that the display has, and sRGB has not, would show a seam against the page.
 * @param {number[][]} colors
 */
const needsWideGamut = (colors) => colors.flat().some((lane) => Math.abs(lane - 0.5) > 0.502)
  && matchMedia('(color-gamut: p3)').matches
  && 'drawingBufferColorSpace' in WebGL2RenderingContext.prototype
  && CSS.supports('color', 'color(from red display-p3 r g b)');

/**
 * A shader's `vec3` has no alpha. So the ground, which is `paper` or else the first translucent
 * colour, is keyed out of the finished picture, and other colours are laid over the ground.
 * @param {View} view
 * @param {Map<Parameter, number[]>} colors with alpha
 */
function resolveAlpha({ frame, options }, colors) {
  const opaque = [...colors].filter(([{ light }]) => light.length === 3);
  const [, ground] = opaque.find(([{ name }]) => name === 'paper')
    ?? opaque.find(([, color]) => color[3] < 1) ?? [];
  options.isKeyed = !!ground && ground[3] < 1;
  if (!ground) return;
  if (!ground[3]) ground.fill(1 - frame.values.dark[0], 0, 3); // `transparent` has no hue.
  frame.key = [...ground.slice(0, 3), 1 - ground[3]];
  for (const [, color] of opaque) {
    for (const lane of [0, 1, 2]) color[lane] += (ground[lane] - color[lane]) * (1 - color[3]);
  }
}

/**
 * @param {View} view
 * @param {Map<Parameter, number[]>} all in sRGB, with alpha
 * @param {number[][]} given those of them that the page set
 */
export function setColors(view, all, given) {
  const isWide = needsWideGamut(given);
  view.options.colorSpace = isWide ? 'display-p3' : 'srgb';
  const colors = new Map([...all].map(([parameter, color]) => {
    const local = isWide ? resolveColor(view, colorText(color), 'display-p3') : color;
    // The page paints a colour in whole steps, and a flat one must equal it.
    return [parameter, given.includes(color) ? local.map(inSteps) : local];
  }));
  resolveAlpha(view, colors);
  for (const [{ name, light }, color] of colors) {
    view.frame.values[name] = color.slice(0, light.length);
  }
}
