// Decides when to draw: only what someone can see, and only when it has changed.
/** @import { Client, Feature, View } from './types.js' */
import { branch } from '../shared/lifetime.js';
import { watchSize } from '../shared/size.js';
import { watchVisibility } from '../shared/visibility.js';
import { windowOf } from '../shared/window.js';
import { startBackend } from './backend.js';
import { startClock } from './clock.js';
import { coarsenessAt, frameMsAt, RESTING } from './levels.js';
import { loopOf } from './loop.js';
import { followPause } from './pause.js';
import { isInWindow } from './placement.js';
import { startPresenter } from './presenter.js';
import { readTheme, watchStyle } from './theme.js';

const SLACK_MS = 4;

/**
 * @param {AbortSignal} signal
 * @param {View} view
 */
export function play(signal, view) {
  const { host, backdrop, effect, frame } = view;
  const loop = loopOf(windowOf(host));
  const features = view.parts.features.map((start) => start(signal, view));
  const readPaused = followPause(signal, view, loop);
  const shaderTime = startClock(view);
  const presenter = startPresenter(signal, view, features);
  /** @type {Client} */
  const client = { tick, refresh };
  /** @type {AbortController | undefined} */
  let gpu;
  let gpuKey = '';
  let frameKey = '';
  let size = [0, 0, 1];
  /** @type {boolean | undefined} */
  let isVisible;
  let isPaused = false;
  let isFull = false;
  let speed = 1;
  let frameRate = 0;
  let lastTick = 0;
  let undrawnMs = 0;

  const any = (/** @type {keyof Feature} */ key) => features.some((feature) => feature[key]);
  const canDraw = () => !!view.surface && !!isVisible && size[0] * size[1] > 0 && !any('isWaiting');
  const isMoving = () => !isPaused && ((effect.moves && !!speed) || any('isBusy'));
  // A frame that stays is never governed.
  const level = () => isMoving() && !isFull
    ? Math.max(loop.governor.level, ...features.map((feature) => feature.level ?? 0))
    : 0;

  function draw() {
    view.isStale = false;
    for (const feature of features) feature.advance?.(undrawnMs);
    undrawnMs = 0;
    frame.coarseness = coarsenessAt(level());
    frame.values.time = [shaderTime()];
    const drawn = view.surface?.draw(frame);
    if (!drawn) return;
    frameRate = drawn.frameRate;
    for (const feature of features) feature.review?.(drawn);
    if (!any('isBehind')) presenter.show(isPaused);
  }

  /** @type {Client['tick']} */
  function tick(now, isHeld) {
    const gap = lastTick && now - lastTick;
    const isPlaying = !isPaused && !any('isBehind');
    const isGoverned = isPlaying && isMoving() && !isFull;
    lastTick = now;
    undrawnMs += gap;
    if (isPlaying) view.time += gap / 1000 * (effect.graph.hasState ? Math.abs(speed) : speed);

    const rate = any('isBusy') ? 0 : frameRate * Math.max(1, Math.abs(speed));
    const frameMs = Math.max(rate && 1000 / rate, frameMsAt(level()));
    const isDue = !frameMs || undrawnMs + gap > frameMs + SLACK_MS;
    if ((isDue || view.isStale) && !(isHeld && isGoverned)) draw();
    wake();
    return isGoverned;
  }

  function wake() {
    const isTicking = !signal.aborted && canDraw() && (isMoving() || !!view.isStale);
    if (!isTicking) lastTick = 0;
    loop.setTicking(client, isTicking);
  }

  function readAttributes() {
    const rate = parseFloat(`${host.getAttribute('speed')}`);
    speed = isFinite(rate) ? rate : 1;
    isFull = frame.isExact = host.getAttribute('quality') === 'full';
    isPaused = readPaused() || (loop.governor.level === RESTING && !isFull);
  }

  // The GPU is not touched until the element is seen.
  function keepBackend() {
    const key = JSON.stringify([view.options, host.getAttribute('backend')]);
    if (key !== gpuKey || any('fault')) {
      gpu?.abort();
      gpu = undefined;
      view.hasFailed = any('fault');
    }
    gpuKey = key;
    if (!gpu && isVisible && !any('fault')) startBackend((gpu = branch(signal)).signal, view);
  }

  function refresh() {
    if (signal.aborted) return;
    frame.values.resolution = size.slice(0, 2);
    frame.values.pixel_ratio = size.slice(2);
    readAttributes();
    readTheme(view);
    view.isPosterWrong = false;
    for (const feature of features) feature.restyle?.({ isVisible, isPaused });
    keepBackend();

    const values = effect.parameters.map(({ name }) => frame.values[name]);
    const key = [size, frame.values.dark, frame.limit, frame.key, frame.isExact, values].join();
    view.isStale ||= key !== frameKey || frame.coarseness !== coarsenessAt(level());
    frameKey = key;
    if (view.isStale && canDraw()) draw();
    presenter.update(isPaused);
    wake();
  }

  Object.assign(view, { refresh, wake });
  loop.join(signal, client);
  watchStyle(signal, view);
  queueMicrotask(() => {
    // This starts the back end before the page paints. A costly effect lets that go first.
    isVisible ??= !any('level') && isInWindow(host);
    refresh();
  });
  watchSize(signal, backdrop, (...values) => {
    size = values;
    refresh();
  });
  watchVisibility(signal, backdrop, (value) => {
    isVisible = value;
    refresh();
  });
}
