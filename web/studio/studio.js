// The studio: joins scrim's drafts, the controls, the pictures and the measurements.
/** @import { Connection, Draft, Fault, Tuned } from './types' */
import { recall, remember } from './address.js';
import { changes, showParameters } from './controls.js';
import { byId, currentTheme, inputById } from './dom.js';
import { startMeasures } from './measures.js';
import { buildCommand, pageHtml, setting } from './snippets.js';
import { clear, pictures, show } from './stage.js';
import { children, fillChildren, findStandIns } from './stand-ins.js';
import { sample } from './text.js';

/** @param {Partial<Fault>} [fault] */
function showFault(fault) {
  byId('error').hidden = !fault;
  byId('error-place').textContent = [fault?.file, fault?.line].filter(Boolean).join(':');
  byId('error-text').textContent = fault?.text ?? '';
  byId('error-excerpt').textContent = fault?.excerpt?.trim() ?? '';
}

function followTheme() {
  const given = recall('theme');
  if (given === 'light' || given === 'dark') {
    document.dispatchEvent(new CustomEvent('themerequest', { detail: given }));
  }
  for (const button of document.querySelectorAll('.themes button')) {
    button.addEventListener('click', () => remember('theme', currentTheme()));
  }
}

/** @param {Connection} connection */
export async function startStudio(connection) {
  const compare = inputById('compare');
  /** @type {Draft | undefined} */
  let draft;
  /** @type {Tuned | undefined} */
  let tuned;

  /** @param {HTMLElement} picture */
  function dress(picture) {
    const { theme, color, isLegible } = sample();
    picture.style.cssText = `color: ${color}`;
    for (const change of changes()) {
      picture.style.setProperty(`--scrim-${change.parameter.name}`, change[theme]);
    }
    picture.setAttribute('theme', theme);
    picture.toggleAttribute('legible', isLegible);
    fillChildren(picture);
  }

  function showComparison() {
    const isShown = compare.ariaPressed === 'true';
    byId('comparison').hidden = !isShown;
    if (!isShown) {
      clear(byId('tuned'));
      clear(byId('full'));
    } else if (tuned) {
      show(connection, byId('tuned'), tuned.name, dress);
      show(connection, byId('full'), tuned.name, (picture) => {
        dress(picture);
        picture.setAttribute('quality', 'full');
      });
    }
  }

  const measure = startMeasures(connection, (answer) => {
    tuned = answer;
    compare.disabled &&= !tuned;
    showComparison();
  });

  function update() {
    pictures().forEach(dress);
    if (!draft) return measure('Not measured.');
    byId('command').textContent = buildCommand(draft.project, changes());
    byId('html').textContent = pageHtml(draft.project, changes(), sample(), children());
    measure(draft.error
      ? 'Not measured while the shader has an error.'
      : [['revision', draft.revision], ...changes().map((change) => ['set', setting(change)])]);
  }

  /** @param {Draft} [latest] */
  async function onDraft(latest) {
    draft = latest;
    showFault(latest ? latest.error : { text: connection.silence });
    if (latest) {
      byId('source').textContent = latest.project.source;
      document.title = `${latest.project.source} · scrim studio`;
      document.dispatchEvent(new CustomEvent('draft', { detail: latest }));
    }
    if (latest?.name) {
      showParameters(latest);
      await findStandIns(connection, latest);
    }
    update();
    if (draft !== latest || !latest?.name) return;
    if (!await show(connection, byId('draft'), latest.name, dress) && draft === latest) {
      showFault({ text: 'This browser could not draw the shader with WebGPU or WebGL 2.' });
    }
  }

  followTheme();
  document.addEventListener('settingschange', update);
  document.addEventListener('textchange', update);
  compare.addEventListener('click', () => {
    compare.ariaPressed = String(compare.ariaPressed !== 'true');
    showComparison();
  });

  for (let last; ;) {
    const text = await connection.request('draft.json').then((reply) => reply.text(), () => '');
    if (text !== last) onDraft(text ? JSON.parse(text) : undefined);
    last = text;
    await connection.nextChange(text !== '');
  }
}
