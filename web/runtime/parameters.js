// Parameters, from attributes, CSS properties or their defaults. The browser resolves the values.
/** @import { Feature, Parameter, View } from './types.js' */
import { PARAMETERS } from './effect.js';
import { AS_BUILT, UNPLANNED } from './levels.js';
import { resolveColor } from './style.js';

/**
 * A number or a calc(), or else NaN.
 * @param {View} view
 * @param {string} text
 */
function resolveNumber({ backdrop }, text) {
  if (text === 'true' || text === 'false') return +(text === 'true');
  const seconds = `calc(${text} * 1s)`;
  if (!text.includes('(') || !CSS.supports('animation-delay', seconds)) return parseFloat(text);
  backdrop.style.animationDelay = seconds;
  return parseFloat(getComputedStyle(backdrop).animationDelay);
}

/**
 * The lanes that a value gives, or nothing if it does not suit the parameter.
 * @param {View} view
 * @param {string} text
 * @param {number} lanes
 */
function resolveValue(view, text, lanes) {
  if (lanes > 2 && CSS.supports('color', text)) {
    // The page paints a colour in whole steps, and a flat one must equal it.
    const rgba = [...resolveColor(view, text), 1];
    return rgba.slice(0, lanes).map((lane) => Math.round(lane * 255) / 255);
  }
  const words = lanes > 1 ? text.split(/[\s,]+(?![^(]*\))/) : [text];
  const numbers = words.map((word) => resolveNumber(view, word));
  if (!numbers.every(isFinite)) return undefined;
  if (numbers.length === 1) return Array(lanes).fill(numbers[0]);
  return numbers.length === lanes ? numbers : undefined;
}

/**
 * @param {Parameter} parameter
 * @param {number[]} value
 * @param {number[]} preset
 */
function variationOf({ low = NaN, high = NaN, reach = UNPLANNED }, value, preset) {
  if (value.every((number, lane) => Math.abs(number - preset[lane]) < 1e-6)) return AS_BUILT;
  return value.every((number) => number >= low && number <= high) ? reach : UNPLANNED;
}

/**
 * @param {AbortSignal} _signal
 * @param {View} view
 * @returns {Feature}
 */
export function followParameters(_signal, view) {
  const { host, block } = view;
  const root = /** @type {ShadowRoot} */ (host.shadowRoot);

  // An attribute becomes a property of the host, where var() is resolved for it, and where the
  // backdrop's transition and a fallback stylesheet can see it.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':host {}');
  const { style } = /** @type {CSSStyleRule} */ (sheet.cssRules[0]);
  root.adoptedStyleSheets = [root.adoptedStyleSheets[0], sheet];

  /** @param {Parameter} parameter */
  function declare({ name, isReserved }) {
    const attribute = isReserved ? null : host.getAttribute(name);
    const value = attribute === '' ? 'true' : attribute ?? `var(--scrim-${name})`;
    style.setProperty(`--scrim-own-${name}`, CSS.supports('--any', value) ? value : 'initial');
  }

  return {
    restyle() {
      PARAMETERS.forEach(declare);
      const computed = getComputedStyle(host);
      const texts = PARAMETERS.map(({ name }) => computed.getPropertyValue(`--scrim-own-${name}`));
      PARAMETERS.forEach((parameter, index) => {
        const preset = block[5] ? parameter.dark : parameter.light;
        const value = resolveValue(view, texts[index].trim(), preset.length) ?? preset;
        block.set(value, parameter.offset);
        view.variation = Math.max(view.variation, variationOf(parameter, value, preset));
      });
    },
  };
}
