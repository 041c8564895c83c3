// Parameters, from attributes, CSS properties, a preset or their defaults.
/** @import { Parameter, StartFeature } from '../types.js' */
import { resolveColor } from '../color.js';
import { colorText, setColors } from '../palette.js';
import { adoptSheet } from '../sheet.js';
import { readNumbers } from '../values.js';

/** @type {StartFeature} */
export default function followParameters(signal, view) {
  const { host, backdrop, frame, effect: { parameters, presets } } = view;
  // An attribute becomes a property of the host, where var() is resolved for it, and where the
  // probe's transition can see it.
  const { style } = /** @type {CSSStyleRule} */ (adoptSheet(signal, host, ':host {}').cssRules[0]);
  /** @type {Map<string, string | undefined>} */
  const complaints = new Map();

  /**
   * Says each thing once.
   * @param {string} name
   * @param {string} [complaint]
   */
  function complain(name, complaint) {
    if (complaint && complaint !== complaints.get(name)) {
      console.warn(`<${host.localName}>: ${name} ${complaint}`);
    }
    complaints.set(name, complaint);
  }

  /** @param {Parameter} parameter */
  function declare({ name, type, isReserved }) {
    const attribute = isReserved ? null : host.getAttribute(name)?.trim();
    let value = attribute ?? `var(--scrim-${name})`;
    if (!value && type === 'bool') value = 'true';
    if (!value || !CSS.supports('--any', value)) value = `"${CSS.escape(value)}"`;
    style.setProperty(`--scrim-own-${name}`, value);
  }

  /**
   * The value that the page gives, if it gives one that will do. A colour has alpha.
   * @param {Parameter} parameter
   * @param {string} text
   */
  function read(parameter, text) {
    const { name, type, light: { length }, range: [low, high] = [-Infinity, Infinity] } = parameter;
    const value = length > 2 && CSS.supports('color', text)
      ? resolveColor(view, text).slice(0, type === 'color' ? 4 : length)
      : readNumbers(view, parameter, text);
    const kind = type === 'color' ? 'a CSS colour' : length > 1 ? `${length} numbers` : 'a number';
    const held = value?.map((lane) => Math.min(Math.max(lane, low), high));
    complain(name, !value
      ? text && `takes ${kind}, not ${text}, so it keeps its default`
      : `${held}` === `${value}` ? undefined : `is held between ${low} and ${high}`);
    return held;
  }

  function readPreset() {
    const name = host.getAttribute('preset') ?? '';
    const preset = Object.hasOwn(presets, name) ? presets[name] : undefined;
    const known = Object.keys(presets).join(', ') || 'none';
    complain('preset', name && !preset ? `${name} is unknown; there are: ${known}` : undefined);
    return preset;
  }

  return {
    restyle() {
      parameters.forEach(declare);
      const computed = getComputedStyle(host);
      const texts = parameters.map(({ name }) => computed.getPropertyValue(`--scrim-own-${name}`));
      const preset = readPreset();
      const theme = frame.values.dark[0] ? 'dark' : 'light';
      const colors = new Map();
      /** @type {number[][]} */
      const givenColors = [];

      parameters.forEach((parameter, index) => {
        const { name, type, [theme]: stock } = parameter;
        const given = read(parameter, texts[index].trim());
        const value = given ?? preset?.[name]?.[theme] ?? stock;
        // The still gets the same value as the shader.
        const text = type === 'color' ? colorText(value) : value.join(' ');
        backdrop.style.setProperty(`--scrim-own-${name}`, text);
        frame.values[name] = value;
        if (type !== 'color') return;

        const color = [...value, 1].slice(0, 4);
        colors.set(parameter, color);
        if (given) givenColors.push(color);
        view.isPosterWrong ||= color.some((lane, i) => Math.abs(lane - (stock[i] ?? 1)) > 0.002);
      });
      setColors(view, colors, givenColors);
    },
  };
}
