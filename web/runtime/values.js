// Reads a parameter's value from text. The browser does the arithmetic.
/** @import { Parameter, View } from './types.js' */

/**
 * A number or a calc(), or else NaN.
 * @param {View} view
 * @param {string} text
 */
function readNumber({ probe }, text) {
  if (text === 'true' || text === 'false') return +(text === 'true');
  const seconds = `calc(${text} * 1s)`;
  if (!text.includes('(') || !CSS.supports('animation-delay', seconds)) {
    return Number(text.replace(/px$/, '') || NaN);
  }
  probe.style.animationDelay = seconds;
  return parseFloat(getComputedStyle(probe).animationDelay);
}

/**
 * The lanes that a list of numbers gives, or nothing if it does not suit the parameter.
 * @param {View} view
 * @param {Parameter} parameter
 * @param {string} text
 */
export function readNumbers(view, { type, light: { length } }, text) {
  const words = length > 1 ? text.split(/[\s,]+(?![^(]*\))/) : [text];
  const numbers = words.map((word) => readNumber(view, word));
  if (!numbers.every(isFinite)) return undefined;
  // One number for a colour is a hex code that has lost its sign.
  if (numbers.length === 1 && type !== 'color') return Array(length).fill(numbers[0]);
  return numbers.length === length ? numbers : undefined;
}
