// Chooses between the still and the canvas, and tells the page and the stylesheet which it is.
/** @import { Feature, Surface, View } from './types.js' */
import { onAbort } from '../shared/lifetime.js';
import { windowOf } from '../shared/window.js';
import { updateButton } from './pause.js';
import { isBehindPage, liesUnderSiblings } from './placement.js';
import { FADE_MS, setData, setParts } from './status.js';

// The still's gradients are costly to paint without a real GPU, and would hold up the first frame.
// So if no one has seen them yet, its ground alone shows for up to this long.
const PATIENCE_MS = 600;

/**
 * @param {AbortSignal} signal
 * @param {View} view
 * @param {Feature[]} features
 */
export function startPresenter(signal, view, features) {
  const { host, backdrop, button, effect, frame, options } = view;
  /** @type {Surface | undefined} */
  let shown;
  let hasDrawn = false;
  let isUnderSiblings = false;
  let isFading = false;
  let isExpecting = !view.wasPainted;

  // A still cannot stay under a picture that shows it through.
  const isClear = () => !effect.isOpaque || !!options.isKeyed;

  /** @param {Surface | undefined} surface */
  function setShown(surface) {
    shown?.canvas.remove();
    shown = surface;
    if (surface) {
      hasDrawn = true;
      backdrop.append(surface.canvas);
      isFading = true;
      surface.canvas.animate({ opacity: [0, 1] }, isClear() ? 0 : FADE_MS).onfinish = () => {
        isFading = isExpecting = false;
        view.refresh();
      };
    }
    for (const feature of features) feature.show?.(!!surface);
  }

  /** @param {boolean} isPaused */
  function update(isPaused) {
    const any = (/** @type {keyof Feature} */ key) => features.some((feature) => feature[key]);
    if (shown && (shown !== view.surface || any('isWaiting'))) setShown(undefined);
    // A canvas that could not follow a change while off screen must not come back into view.
    if (shown) shown.canvas.hidden = !!view.isStale && !any('isBehind');
    const isLive = shown?.canvas.hidden === false;
    const dark = frame.values.dark[0];
    const isCovered = isBehindPage(host);
    if (!hasDrawn) isUnderSiblings ||= liesUnderSiblings(host);

    setParts(view, {
      dark,
      bare: (isExpecting && !view.hasFailed) || (isLive && !isFading),
      clear: isLive && isClear(),
      poster: view.hasFailed && !view.isPosterWrong,
      tall: isCovered && host.offsetHeight >= windowOf(host).innerHeight,
    });
    setData(view, {
      state: shown ? (isPaused ? 'paused' : 'running') : (view.hasFailed ? 'failed' : 'poster'),
      backend: shown?.backend,
      scheme: dark ? 'dark' : 'light',
      under: isUnderSiblings ? '' : undefined,
    });
    // The button outlasts a lost GPU, and so does the focus.
    const isUseful = !view.hasFailed || button.matches(':focus');
    const isWanted = hasDrawn && isUseful && (effect.moves || any('isPausable'));
    updateButton(view, { isWanted, isPaused, isCovered });
  }

  setTimeout(() => {
    isExpecting &&= !!shown;
    view.refresh();
  }, PATIENCE_MS);
  onAbort(signal, () => {
    setShown(undefined);
    setData(view, { state: 'poster', backend: undefined });
  });

  return {
    update,
    /**
     * The view's surface holds a frame that is fit to be seen.
     * @param {boolean} isPaused
     */
    show(isPaused) {
      if (shown === view.surface && !shown?.canvas.hidden) return;
      if (shown !== view.surface) setShown(view.surface);
      update(isPaused);
    },
  };
}
