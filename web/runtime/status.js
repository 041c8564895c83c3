// Tells the page and the stylesheet how the element is doing.
/** @import { View } from './types.js' */

export const FADE_MS = 300;

/**
 * Writes only a change, since every write is observed.
 * @param {View} view
 * @param {Record<string, string | undefined>} data
 */
export function setData({ host }, data) {
  for (const [key, value] of Object.entries(data)) {
    const name = `data-${key}`;
    if (value === undefined) host.removeAttribute(name);
    else if (host.getAttribute(name) !== value) host.setAttribute(name, value);
  }
}

/**
 * The stylesheet knows the backdrop's state by its part names.
 * @param {View} view
 * @param {Record<string, unknown>} states
 */
export function setParts({ backdrop }, states) {
  for (const [name, isOn] of Object.entries(states)) backdrop.part.toggle(name, !!isOn);
}

/**
 * @param {View} view
 * @param {{ backend?: string, cause: unknown }} detail
 */
export const reportError = ({ host }, detail) =>
  host.dispatchEvent(new CustomEvent('scrim-error', { bubbles: true, detail }));
