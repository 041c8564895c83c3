// Decides when to draw: only what someone can see, and only when it has changed.
/** @import { View } from './types.js' */
import { branch, listen, onAbort } from '../shared/lifetime.js';
import { watchSize } from '../shared/size.js';
import { watchVisibility } from '../shared/visibility.js';
import { startBackend } from './backend.js';
import { shaderTime } from './clock.js';
import { FRAME_MS, USES_TIME } from './effect.js';
import { governedCell, governedFrameMs, startGovernor } from './governor.js';
import { AS_BUILT, RESTING, UNPLANNED } from './levels.js';
import { FEATURES } from './parts.js';
import { findRule } from './plan.js';
import { readStyle, setData, watchStyle } from './style.js';

/**
 * @param {AbortSignal} signal
 * @param {View} view
 */
export function play(signal, view) {
  const { host, backdrop, button, block } = view;
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const features = FEATURES.map((start) => start(signal, view));
  const govern = startGovernor(view);
  let isVisible = false;
  let isPaused = false;
  let isGoverned = false;
  let size = [0, 0, 0];
  let speed = 1;
  let request = 0;
  let lastTick = 0;
  let undrawnMs = 0;

  const canDraw = () => view.paint && isVisible && block[0] * block[1];
  const level = () => isGoverned ? view.level : 0;

  function draw() {
    const width = block[0];
    const height = block[1];
    const cell = governedCell(level(), view.rule?.cell);
    const columns = Math.ceil(width / cell);
    const rows = Math.ceil(height / cell);
    block[2] = width / columns;
    block[3] = height / rows;
    block[4] = shaderTime(view.time);
    for (const feature of features) feature.advance?.(undrawnMs);
    undrawnMs = 0;
    view.isStale = false;
    view.paint?.(columns, rows);
  }

  /** @param {number} now */
  function tick(now) {
    const SLACK_MS = 4;
    const gap = lastTick && now - lastTick;
    request = 0;
    lastTick = now;
    view.time += gap * speed / 1000;
    undrawnMs += gap;

    const plannedMs = view.isBusy ? 0 : FRAME_MS[view.variation] / Math.max(1, Math.abs(speed));
    const frameMs = Math.max(plannedMs, governedFrameMs(level()));
    if (undrawnMs + gap > frameMs + SLACK_MS || !frameMs) draw();
    if (isGoverned && gap) govern(gap);
    schedule();
  }

  function schedule() {
    if (canDraw() && !isPaused && ((USES_TIME && speed) || view.isBusy)) {
      request ||= requestAnimationFrame(tick);
    } else {
      cancelAnimationFrame(request);
      request = lastTick = 0;
    }
  }

  function refresh() {
    const picture = () => [block, view.variation, level()].join();
    const before = picture();
    [block[0], block[1], block[6]] = size;
    const rate = parseFloat(`${host.getAttribute('speed')}`);
    speed = isFinite(rate) ? rate : 1;
    const isFull = host.getAttribute('quality') === 'full';
    view.variation = isFull ? UNPLANNED : AS_BUILT;
    isPaused = host.hasAttribute('paused') || (reducedMotion.matches && !view.isInvited);
    isGoverned = !isFull && !isPaused && !!speed;
    isPaused ||= level() === RESTING;
    readStyle(view);
    for (const feature of features) feature.restyle?.();
    view.rule = findRule(view);
    if (picture() !== before) {
      view.revision++;
      view.isStale = true;
    }

    if (isVisible && view.gpu?.signal.aborted !== false) {
      view.gpu = branch(signal);
      startBackend(view.gpu.signal, view);
    }
    if (view.isStale && canDraw()) draw();
    schedule();

    const { backend, state = 'poster' } = host.dataset;
    const action = isPaused ? 'play' : 'pause';
    setData(host, 'state', backend ? (isPaused ? 'paused' : 'running') : state);
    button.hidden = !USES_TIME || !backend || host.getAttribute('controls') === 'none';
    button.textContent = host.getAttribute(`${action}-label`) ?? `${action} animation`;
  }

  view.refresh = refresh;
  watchStyle(signal, view);
  listen(signal, reducedMotion, 'change', () => {
    view.isInvited = false;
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
  onAbort(signal, () => cancelAnimationFrame(request));
}
