// The pictures: swaps a pane's build without a blank frame, and keeps every pane on one clock.
/** @import { Background, Connection } from './types' */
import { recall, remember } from './address.js';
import { byId, inputById, make } from './dom.js';

const scrubber = inputById('time');
const play = byId('play');
let isPaused = false;
let second = 0;

/** @type {Map<HTMLElement, string | undefined>} */
const wanted = new Map();

export const pictures = () =>
  /** @type {Background[]} */ ([...document.querySelectorAll('.pane > *')]);

/** @param {number} time */
export function seek(time) {
  second = time;
  for (const picture of pictures()) picture.setAttribute('time', String(time));
  remember('time', isPaused ? time.toFixed(3) : undefined);
}

/** @param {boolean} paused */
function setPaused(paused) {
  isPaused = paused;
  play.textContent = paused ? 'Play' : 'Pause';
  for (const picture of pictures()) picture.toggleAttribute('paused', paused);
  seek(second);
}

export const pause = () => setPaused(true);

/**
 * Defines and styles a build's element. False if a newer build has taken its place.
 * @param {Connection} connection
 * @param {string} name
 */
async function loadBuild(connection, name) {
  const [src, href] = await Promise.all(
    [`${name}.js`, `${name}.css`].map((file) => connection.addressOf(file)));
  const sheet = make('link', { rel: 'stylesheet', href, className: `scrim-${name}` });
  const script = make('script', { src });
  await Promise.all([sheet, script].map((element) => new Promise((resolve) => {
    element.onload = element.onerror = resolve;
    document.head.append(element);
  })));
  script.remove();
  return Boolean(customElements.get(`scrim-${name}`));
}

function dropUnusedSheets() {
  const tags = [...wanted.values()].map((name) => `scrim-${name}`);
  for (const sheet of document.querySelectorAll('link[class]')) {
    const tag = sheet.className;
    if (!tags.includes(tag) && !document.querySelector(tag)) sheet.remove();
  }
}

/**
 * Whether the picture draws, once that is known.
 * @param {HTMLElement} picture
 * @returns {Promise<boolean>}
 */
const firstFrame = (picture) => new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!picture.dataset.backend && picture.dataset.state !== 'failed') return;
    observer.disconnect();
    resolve(Boolean(picture.dataset.backend));
  }).observe(picture, { attributeFilter: ['data-backend', 'data-state'] });
});

/**
 * Lays a build over the pane's picture, and drops that one when the new one has drawn. False if the
 * browser cannot draw it.
 * @param {Connection} connection
 * @param {HTMLElement} pane
 * @param {string} name
 * @param {(picture: HTMLElement) => void} prepare
 */
export async function show(connection, pane, name, prepare) {
  if (wanted.get(pane) === name) return true;
  wanted.set(pane, name);
  const isLoaded = await loadBuild(connection, name).catch(() => false);
  if (!isLoaded || wanted.get(pane) !== name) return true;

  const picture = document.createElement(`scrim-${name}`);
  picture.setAttribute('controls', 'none');
  picture.setAttribute('time', String(second));
  picture.toggleAttribute('paused', isPaused);
  // Asking again for a WebGPU that is not there would hold up each save.
  if (pane.querySelector('[data-backend=webgl]')) picture.setAttribute('backend', 'webgl');
  prepare(picture);
  const drawn = firstFrame(picture);
  pane.append(picture);
  if (!await drawn) {
    picture.remove();
    return false;
  }
  // The element fades in, which would show the bare stage between two builds.
  for (const fade of picture.shadowRoot?.getAnimations() ?? []) fade.finish();
  while (picture.previousElementSibling) picture.previousElementSibling.remove();
  dropUnusedSheets();
  // Compiling took a while, which each picture has counted differently.
  seek(second);
  return true;
}

/** @param {HTMLElement} pane */
export function clear(pane) {
  wanted.delete(pane);
  pane.replaceChildren();
}

function followClock() {
  const leader = pictures().find((picture) => picture.dataset.state === 'running');
  second = leader?.currentTime ?? second;
  // The scale grows by whole minutes, and never under the user's hand.
  if (second > Number(scrubber.max)) scrubber.max = String(60 * Math.ceil(second / 60));
  scrubber.valueAsNumber = second;
  byId('seconds').textContent = scrubber.ariaValueText = `${second.toFixed(1)} s`;
  requestAnimationFrame(followClock);
}

play.addEventListener('click', () => setPaused(!isPaused));
scrubber.addEventListener('input', () => {
  second = scrubber.valueAsNumber;
  pause();
});
if (Number(recall('time')) >= 0) {
  second = Number(recall('time'));
  pause();
}
followClock();
