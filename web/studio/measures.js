// The figures that follow a draft when they are ready: contrast, flashing and the plan.
/** @import { Connection, Contrast, Tuned } from './types' */
import { byId } from './dom.js';
import { pause, seek } from './stage.js';
import { sample } from './text.js';

const LEAST_CONTRAST = 4.5;
// How long the controls must rest before anything is measured.
const REST_MS = 350;

/**
 * Asks for `file` once its callers rest, one request at a time. Only the answer to the last query
 * reaches `onAnswer`, which gets a text if there is no figure.
 * @template Answer
 * @param {Connection} connection
 * @param {string} file
 * @param {HTMLElement} output
 * @param {(answer: Answer | string) => void} onAnswer
 * @returns {(query: string[][] | string) => void} a text in place of a query says why not
 */
function measurement(connection, file, output, onAnswer) {
  let asked = '';
  let hasFigure = false;
  let latest = 0;
  let queue = Promise.resolve();

  /** @param {Answer | string} answer */
  function settle(answer) {
    hasFigure = typeof answer !== 'string';
    output.ariaBusy = 'false';
    onAnswer(answer);
  }

  return (query) => {
    if (JSON.stringify(query) === asked) return;
    asked = JSON.stringify(query);
    const turn = ++latest;
    if (typeof query === 'string') return settle(query);
    output.ariaBusy = 'true';
    if (!hasFigure) onAnswer('Measuring…');
    setTimeout(() => queue = queue.then(async () => {
      if (turn !== latest) return;
      const answer = await connection.request(`${file}?${new URLSearchParams(query)}`)
        .then((reply) => reply.json())
        .catch(() => ({ error: { text: 'scrim did not answer' } }));
      if (turn === latest) settle(answer.error ? `Not measured: ${answer.error.text}.` : answer);
    }), REST_MS);
  };
}

/** @type {Contrast | string} */
let contrast = 'Measuring…';

function showContrast() {
  const output = byId('contrast');
  byId('worst').hidden = typeof contrast === 'string';
  if (typeof contrast === 'string') {
    output.textContent = '';
    byId('contrast-note').textContent = contrast;
    return;
  }
  const { isLegible } = sample();
  const isLow = contrast.ratio < LEAST_CONTRAST;
  // Rounding up would pass 4.46 off as 4.5.
  const ratio = `${(Math.floor(contrast.ratio * 10) / 10).toFixed(1)}:1`;
  const worst = `The worst sampled pixel gives ${ratio}, at ${contrast.time.toFixed(1)}\u00a0s.`;
  const advice = isLegible
    ? 'Legible lifts it to 4.5:1.'
    : 'Text needs 4.5:1: change a colour, or turn on legible.';
  output.textContent = isLow && isLegible ? '4.5:1' : ratio;
  output.classList.toggle('low', isLow && !isLegible);
  byId('contrast-note').textContent = isLow ? `${worst} ${advice}` : worst;
}

/** @param {boolean} flashes */
function showFlashing(flashes) {
  if (flashes && byId('flashing').hidden) pause();
  byId('flashing').hidden = !flashes;
}

/** @param {Tuned | string} answer */
function showPlan(answer) {
  const tuned = typeof answer === 'string' ? undefined : answer;
  const isSaving = tuned && tuned.saving >= 1.05;
  byId('saving').textContent = isSaving ? `${tuned.saving.toFixed(1)}× less work` : '';
  byId('plan').textContent = tuned?.summary ?? String(answer);
}

/**
 * Returns the function that measures a revision with these settings, or with a text says why not.
 * @param {Connection} connection
 * @param {(tuned?: Tuned) => void} onTuned
 */
export function startMeasures(connection, onTuned) {
  const measureContrast = measurement(connection, 'contrast.json', byId('contrast'),
    (/** @type {Contrast | string} */ answer) => {
      contrast = answer;
      showContrast();
      if (typeof answer !== 'string') showFlashing(answer.flashes);
    });
  const measurePlan = measurement(connection, 'tuned.json', byId('saving'),
    (/** @type {Tuned | string} */ answer) => {
      showPlan(answer);
      onTuned(typeof answer === 'string' ? undefined : answer);
    });

  byId('worst').addEventListener('click', () => {
    pause();
    if (typeof contrast !== 'string') seek(contrast.time);
  });

  return (/** @type {string[][] | string} */ query) => {
    const { color, theme } = sample();
    showContrast();
    measureContrast(typeof query === 'string'
      ? query
      : [...query, ['text', color], ['theme', theme]]);
    measurePlan(query);
  };
}
