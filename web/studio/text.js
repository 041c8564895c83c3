// The sample text: its words, its colour in each theme, and whether the picture is held legible.
/** @import { Sample, Values } from './types' */
import { recall, remember } from './address.js';
import { colorInputs, toHex } from './color.js';
import { byId, currentTheme, inputById, row } from './dom.js';

const USUAL_COLORS = { light: '#111114', dark: '#ffffff' };

const words = byId('sample');
const legible = inputById('legible');
const usualWords = words.textContent;

/** @type {Values} */
const colors = {
  light: toHex(recall('light-text') ?? '') ?? USUAL_COLORS.light,
  dark: toHex(recall('dark-text') ?? '') ?? USUAL_COLORS.dark,
};
words.textContent = recall('words') ?? usualWords;
legible.checked = recall('legible') === 'on';

/** @returns {Sample} */
export function sample() {
  const theme = currentTheme();
  return {
    lines: words.innerText.split('\n').filter((line) => line.trim()),
    theme,
    color: colors[theme],
    hasUsualColor: colors[theme] === USUAL_COLORS[theme],
    isLegible: legible.checked,
  };
}

function announce() {
  const { theme, color, hasUsualColor, isLegible } = sample();
  words.style.color = color;
  remember(`${theme}-text`, hasUsualColor ? undefined : color);
  remember('words', words.textContent === usualWords ? undefined : words.innerText);
  remember('legible', isLegible ? 'on' : undefined);
  document.dispatchEvent(new Event('textchange'));
}

function drawColor() {
  const inputs = colorInputs(colors[currentTheme()], false, (hex) => {
    colors[currentTheme()] = hex;
    announce();
  });
  byId('text-color').replaceChildren(row('colour', inputs));
  announce();
}

words.addEventListener('input', announce);
legible.addEventListener('input', announce);
document.addEventListener('themechange', drawColor);
drawColor();
