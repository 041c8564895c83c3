// Colours as people type them.
import { make } from './dom.js';

const probe = make('i', { hidden: true });
document.body.append(probe);

/**
 * Any CSS colour, or hex with no #, as #rrggbb or #rrggbbaa. Undefined for anything else.
 * @param {string} typed
 */
export function toHex(typed) {
  const color = typed.trim().replace(/^[\da-f]+$/i, '#$&');
  const mix = `color-mix(in srgb, ${color}, ${color})`;
  if (!CSS.supports('color', color) || !CSS.supports('color', mix) || /var\(/i.test(color)) return;
  probe.style.color = mix;
  const channels = getComputedStyle(probe).color.slice('color(srgb '.length, -1).split(/[ /]+/);
  const bytes = channels.map((text) => Math.round(255 * Math.min(Math.max(+text || 0, 0), 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * A picker and a field that follow each other.
 * @param {string} value
 * @param {boolean} hasAlpha
 * @param {(hex: string) => void} onChange
 */
export function colorInputs(value, hasAlpha, onChange) {
  const picker = make('input', { type: 'color', value: value.slice(0, 7) });
  const field = make('input', { type: 'text', value, spellcheck: false });
  let alpha = value.slice(7);
  picker.oninput = () => {
    field.setCustomValidity('');
    onChange(field.value = picker.value + alpha);
  };
  field.oninput = () => {
    const hex = toHex(field.value);
    field.setCustomValidity(hex ? '' : 'This is not a CSS colour.');
    if (!hex) return;
    picker.value = hex.slice(0, 7);
    alpha = hasAlpha ? hex.slice(7) : '';
    onChange(picker.value + alpha);
  };
  return [picker, field];
}
