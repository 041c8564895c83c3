// A row of inputs for each parameter, and the changes that the user has made with them.
/** @import { Change, Parameter } from './types' */
import { byId, currentTheme, make } from './dom.js';

/** @type {Parameter[]} */
let parameters = [];

/** @type {Map<string, Change>} */
const changed = new Map();

export const changes = () => [...changed.values()];

/** @param {Parameter} parameter */
const valueOf = (parameter) => (changed.get(parameter.name) ?? parameter)[currentTheme()];

/**
 * A parameter with one default keeps one value; one with two changes in the theme on show.
 * @param {Parameter} parameter
 * @param {string} value
 */
function setValue(parameter, value) {
  const { light, dark } = changed.get(parameter.name) ?? parameter;
  const change = parameter.light === parameter.dark
    ? { parameter, light: value, dark: value }
    : { parameter, light, dark, [currentTheme()]: value };
  changed.set(parameter.name, change);
  if (change.light === parameter.light && change.dark === parameter.dark) {
    changed.delete(parameter.name);
  }
  document.dispatchEvent(new Event('settingschange'));
}

/**
 * A picker, and a field that also takes an alpha.
 * @param {Parameter} parameter
 */
function colorInputs(parameter) {
  const value = valueOf(parameter);
  const picker = make('input', { type: 'color', value: value.slice(0, 7) });
  const pattern = `#[0-9a-fA-F]{6}${parameter.lanes === 4 ? '([0-9a-fA-F]{2})?' : ''}`;
  const field = make('input', { type: 'text', value, pattern, required: true, spellcheck: false });
  picker.oninput = () => {
    field.value = picker.value + valueOf(parameter).slice(7);
    setValue(parameter, field.value);
  };
  field.oninput = () => {
    if (!field.validity.valid) return;
    picker.value = field.value.slice(0, 7);
    setValue(parameter, field.value.toLowerCase());
  };
  return [picker, field];
}

/**
 * The parameter's own range, or one with its default in the middle.
 * @param {Parameter} parameter
 */
function sliderRange({ range, light, type }) {
  const numbers = light.split(' ').map(Number);
  const reach = 2 * Math.max(...numbers.map(Math.abs)) || (type === 'float' ? 1 : 10);
  return range ?? [Math.min(...numbers) < 0 ? -reach : 0, reach];
}

/**
 * A checkbox, or a slider and a field that may go past its ends.
 * @param {Parameter} parameter
 * @param {number} lane
 */
function numberInputs(parameter, lane) {
  const lanes = () => valueOf(parameter).split(' ');
  const value = lanes()[lane];
  /** @param {number} number */
  const set = (number) =>
    setValue(parameter, lanes().map((other, i) => i === lane ? number : other).join(' '));

  if (parameter.type === 'bool') {
    const box = make('input', { type: 'checkbox', checked: value !== '0' });
    box.oninput = () => set(Number(box.checked));
    return [box];
  }
  const [low, high] = sliderRange(parameter);
  const isWhole = parameter.type !== 'float';
  const step = isWhole ? '1' : `1e${Math.floor(Math.log10(high - low)) - 2}`;
  const slider = make('input', { type: 'range', min: `${low}`, max: `${high}`, step, value });
  const field = make('input', {
    type: 'number',
    min: parameter.type === 'uint' ? '0' : '',
    step: isWhole ? '1' : 'any',
    required: true,
    value,
  });
  slider.oninput = () => set(field.valueAsNumber = slider.valueAsNumber);
  field.oninput = () => field.validity.valid && set(slider.valueAsNumber = field.valueAsNumber);
  return [slider, field];
}

/**
 * @param {string} name
 * @param {HTMLInputElement[]} inputs
 */
function row(name, inputs) {
  inputs.forEach((input, i) => input.ariaLabel = i ? `${name}, typed` : name);
  const element = make('div', { className: 'row' });
  element.append(make('span', { textContent: name }), ...inputs);
  return element;
}

/** @param {Parameter} parameter */
function rows(parameter) {
  const { name, type, lanes } = parameter;
  if (type === 'color') return [row(name, colorInputs(parameter))];
  return Array.from({ length: lanes }, (_, lane) =>
    row(lanes > 1 ? `${name}.${'xyzw'[lane]}` : name, numberInputs(parameter, lane)));
}

function draw() {
  byId('parameters').replaceChildren(...parameters.flatMap(rows));
  byId('no-parameters').hidden = parameters.length > 0;
}

/**
 * Shows a draft's parameters. A change stays until its parameter's default is edited in the source.
 * @param {Parameter[]} latest
 */
export function showParameters(latest) {
  parameters = latest;
  for (const { parameter: old } of changes()) {
    const isKept = latest.some(({ name, light, dark }) =>
      name === old.name && light === old.light && dark === old.dark);
    if (!isKept) changed.delete(old.name);
  }
  draw();
}

document.addEventListener('themechange', draw);
byId('reset').addEventListener('click', () => {
  changed.clear();
  draw();
  document.dispatchEvent(new Event('settingschange'));
});
