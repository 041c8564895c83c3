// The visitor's date and time of day.
/** @import { Feature, View } from './types.js' */
import { DATE_OFFSET } from './effect.js';

/**
 * @param {AbortSignal} _signal
 * @param {View} view
 * @returns {Feature}
 */
export function followDate(_signal, { block }) {
  const date = new Date();
  return {
    advance() {
      date.setTime(Date.now());
      const minutes = date.getHours() * 60 + date.getMinutes();
      block[DATE_OFFSET] = date.getFullYear();
      block[DATE_OFFSET + 1] = date.getMonth();
      block[DATE_OFFSET + 2] = date.getDate();
      block[DATE_OFFSET + 3] = minutes * 60 + date.getSeconds() + date.getMilliseconds() / 1000;
    },
  };
}
