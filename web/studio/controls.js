// A row of inputs for each parameter, and the changes that the user has made with them.
/** @import { Change, Draft, Parameter, Preset, Setting } from './types' */
import { recallAll, remember } from './address.js';
import { colorInputs } from './color.js';
import { byId, currentTheme, inputById, make, row } from './dom.js';
import { parseSetting, setting } from './snippets.js';

/** @type {Parameter[]} */
let parameters = [];
let source = '';

/** @type {Map<string, Change>} */
const changed = new Map();

export const changes = () => [...changed.values()];

/** @param {Parameter} parameter */
const valueOf = (parameter) => (changed.get(parameter.name) ?? parameter)[currentTheme()];

function announce() {
  inputById('reset').disabled = changed.size === 0;
  remember('set', ...changes().map(setting));
  document.dispatchEvent(new Event('settingschange'));
}

/**
 * An address may come from anyone, and its values go into lines that the user will paste.
 * @param {Parameter} parameter
 * @param {string} value
 */
function fits({ type, lanes }, value) {
  if (type === 'color') return /^#[\da-f]{6}([\da-f]{2})?$/.test(value);
  return new RegExp(`^(-?[\\d.]+(e[+-]?\\d+)?( |$)){${lanes}}$`).test(value);
}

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
  announce();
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
 * A checkbox, or a slider and a field, which only a declared range limits.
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
    min: `${parameter.range?.[0] ?? (parameter.type === 'uint' ? 0 : '')}`,
    max: `${parameter.range?.[1] ?? ''}`,
    step: isWhole ? '1' : 'any',
    required: true,
    value,
  });
  slider.oninput = () => set(field.valueAsNumber = slider.valueAsNumber);
  field.oninput = () => field.validity.valid && set(slider.valueAsNumber = field.valueAsNumber);
  return [slider, field];
}

/** @param {Parameter} parameter */
function rows(parameter) {
  const { name, type, lanes } = parameter;
  if (type === 'color') {
    const inputs = colorInputs(valueOf(parameter), lanes === 4, (hex) => setValue(parameter, hex));
    return [row(name, inputs)];
  }
  return Array.from({ length: lanes }, (_, lane) =>
    row(lanes > 1 ? `${name}.${'xyzw'[lane]}` : name, numberInputs(parameter, lane)));
}

function draw() {
  byId('parameters').replaceChildren(...parameters.flatMap(rows));
  byId('no-parameters').hidden = parameters.length > 0;
}

/**
 * Takes on the values that fit their parameters, in place of all other changes.
 * @param {Setting[]} settings
 */
function replaceChanges(settings) {
  changed.clear();
  for (const { name, light, dark } of settings) {
    const parameter = parameters.find((each) => each.name === name);
    if (parameter && fits(parameter, light) && fits(parameter, dark)) {
      changed.set(name, { parameter, light, dark });
    }
  }
  draw();
  announce();
}

/** @param {Preset} preset */
function presetButton({ name, parameters: settings }) {
  return make('button', { textContent: name, onclick: () => replaceChanges(settings) });
}

/**
 * Shows a draft's parameters. A change stays until its parameter's default is edited in the source.
 * @param {Draft} draft
 */
export function showParameters(draft) {
  const isKept = (/** @type {Change} */ { parameter: old }) => source === draft.project.source
    && draft.parameters.some(({ name, light, dark }) =>
      name === old.name && light === old.light && dark === old.dark);
  const kept = source ? changes().filter(isKept).map(setting) : recallAll('set');
  source = draft.project.source;
  parameters = draft.parameters;
  byId('presets').replaceChildren(...draft.presets.map(presetButton));
  replaceChanges(kept.map(parseSetting));
}

document.addEventListener('themechange', draw);
byId('reset').addEventListener('click', () => replaceChanges([]));
