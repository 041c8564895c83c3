// Asks `scrim serve` for builds and measurements.
/** @import { Draft } from './types' */
import { make } from './dom.js';

const POLL_MS = 50;
// How long the controls must rest before anything is measured.
const REST_MS = 350;

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Calls back with the first draft and each new one, or with nothing when the server goes away.
 * @param {(draft?: Draft) => void} onDraft
 */
export async function watchDrafts(onDraft) {
  for (let revision; ;) {
    /** @type {Draft | undefined} */
    const draft = await fetch('draft.json').then((reply) => reply.json()).catch(() => undefined);
    if (draft?.revision !== revision) onDraft(draft);
    revision = draft?.revision;
    await wait(draft && !document.hidden ? POLL_MS : 1000);
  }
}

/**
 * A function that asks for `file` with a query once its callers rest, one request at a time. Only
 * the answer to the last query reaches `onAnswer`, which gets a text if that could not be measured.
 * @template Answer
 * @param {string} file
 * @param {(answer: Answer | string) => void} onAnswer
 * @returns {(query: string[][]) => void}
 */
export function measurement(file, onAnswer) {
  let latest = 0;
  let queue = Promise.resolve();
  return async (query) => {
    const turn = ++latest;
    await wait(REST_MS);
    queue = queue.then(async () => {
      if (turn !== latest) return;
      const answer = await fetch(`${file}?${new URLSearchParams(query)}`)
        .then((reply) => reply.json())
        .catch(() => ({ error: { text: 'the server did not answer' } }));
      if (turn === latest) onAnswer(answer.error ? `Not measured: ${answer.error.text}.` : answer);
    });
  };
}

/**
 * Defines a build's element. False if a newer build has taken its place on the server. The studio
 * shows no posters, so it leaves the stylesheet out.
 * @param {string} name
 */
export async function loadBuild(name) {
  const isDefined = () => Boolean(customElements.get(`scrim-${name}`));
  if (isDefined()) return true;
  const script = make('script', { src: `${name}.js` });
  document.head.append(script);
  await new Promise((resolve) => script.onload = script.onerror = resolve);
  script.remove();
  return isDefined();
}
