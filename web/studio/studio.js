// The studio: joins the server's drafts, the controls, the pictures and the measurements.
/** @import { Contrast, Draft, Fault, Project, Tuned, Values } from './types' */
import { changes, showParameters } from './controls.js';
import { byId, currentTheme, inputById } from './dom.js';
import { measurement, watchDrafts } from './server.js';
import { buildCommand, pageHtml, setting } from './snippets.js';
import { clear, pictures, show } from './stage.js';

const LEAST_CONTRAST = 4.5;
const USUAL_TEXT = { light: '#111114', dark: '#ffffff' };

/** @type {Project} */
const project = JSON.parse(document.body.dataset.project ?? '');
/** @type {Values} */
const textColors = { ...USUAL_TEXT };
const legible = inputById('legible');
const textPicker = inputById('text-color');
const compare = inputById('compare');

/** @type {Draft | undefined} */
let draft;
/** @type {Tuned | undefined} */
let tuned;
/** @type {Contrast | string} */
let contrast = '';

/** @param {Partial<Fault>} [fault] */
function showFault(fault) {
  byId('error').hidden = !fault;
  byId('error-place').textContent = [fault?.file, fault?.line].filter(Boolean).join(':');
  byId('error-text').textContent = fault?.text ?? '';
  byId('error-excerpt').textContent = fault?.excerpt?.trim() ?? '';
}

/** @param {HTMLElement} picture */
function dress(picture) {
  picture.style.cssText = `color: ${textColors[currentTheme()]}`;
  for (const change of changes()) {
    picture.style.setProperty(`--scrim-${change.parameter.name}`, change[currentTheme()]);
  }
  picture.toggleAttribute('legible', legible.checked);
}

function showComparison() {
  const isShown = compare.ariaPressed === 'true';
  byId('comparison').hidden = !isShown;
  if (!isShown) {
    clear(byId('tuned'));
    clear(byId('full'));
  } else if (tuned) {
    show(byId('tuned'), tuned.name, dress);
    show(byId('full'), tuned.name, (picture) => {
      dress(picture);
      picture.setAttribute('quality', 'full');
    });
  }
}

function showContrast() {
  const output = byId('contrast');
  if (typeof contrast === 'string') {
    output.textContent = '';
    byId('contrast-note').textContent = contrast;
    return;
  }
  const isLow = contrast.ratio < LEAST_CONTRAST;
  // Rounding up would pass 4.46 off as 4.5.
  const ratio = `${(Math.floor(contrast.ratio * 10) / 10).toFixed(1)}:1`;
  const worst = `The worst sampled pixel gives ${ratio}, at ${contrast.time.toFixed(1)} s.`;
  const advice = legible.checked
    ? 'Legible lifts it to 4.5:1.'
    : 'Text needs 4.5:1: change a colour, or turn on legible.';
  output.textContent = isLow && legible.checked ? '4.5:1' : ratio;
  output.classList.toggle('low', isLow && !legible.checked);
  byId('contrast-note').textContent = isLow ? `${worst} ${advice}` : worst;
}

const measureContrast = measurement('contrast.json', (/** @type {Contrast | string} */ answer) => {
  contrast = answer;
  byId('contrast').ariaBusy = 'false';
  showContrast();
});

const measureTuning = measurement('tuned.json', (/** @type {Tuned | string} */ answer) => {
  tuned = typeof answer === 'string' ? undefined : answer;
  byId('saving').ariaBusy = 'false';
  byId('saving').textContent = tuned && tuned.saving >= 1.05
    ? `${tuned.saving.toFixed(1)}× less work`
    : '';
  byId('plan').textContent = tuned?.summary ?? String(answer);
  compare.disabled &&= !tuned;
  showComparison();
});

function showSettings() {
  pictures().forEach(dress);
  byId('sample').style.color = textPicker.value = textColors[currentTheme()];
  inputById('reset').disabled = changes().length === 0;

  const { light, dark } = textColors;
  const isUsual = light === USUAL_TEXT.light && dark === USUAL_TEXT.dark;
  const color = isUsual ? undefined : textColors;
  byId('command').textContent = buildCommand(project, changes());
  byId('html').textContent = pageHtml(project, changes(), { color, isLegible: legible.checked });
}

/** @param {{ retune: boolean }} options */
function update({ retune }) {
  showSettings();
  if (!draft || draft.error) return;
  const settings = changes().map((change) => ['set', setting(change)]);
  byId('contrast').ariaBusy = 'true';
  measureContrast([...settings, ['text', textPicker.value], ['theme', currentTheme()]]);
  if (!retune) return;
  byId('saving').ariaBusy = 'true';
  measureTuning(settings);
}

/** @param {Draft} [latest] */
async function onDraft(latest) {
  draft = latest;
  showFault(latest ? latest.error : { text: 'The server has stopped. Run scrim serve again.' });
  if (!latest?.name) return;
  showParameters(latest.parameters);
  update({ retune: true });
  if (!await show(byId('draft'), latest.name, dress) && draft === latest) {
    showFault({ text: 'This browser could not draw the shader with WebGPU or WebGL 2.' });
  }
}

document.addEventListener('settingschange', () => update({ retune: true }));
document.addEventListener('themechange', () => update({ retune: false }));
textPicker.addEventListener('input', () => {
  textColors[currentTheme()] = textPicker.value;
  update({ retune: false });
});
legible.addEventListener('input', () => {
  showSettings();
  showContrast();
});
compare.addEventListener('click', () => {
  compare.ariaPressed = String(compare.ariaPressed !== 'true');
  showComparison();
});

showSettings();
watchDrafts(onDraft);
