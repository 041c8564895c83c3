// One gallery while it is in a page: what it listens to, and when it measures and draws.
import { listen, onAbort } from '../shared/lifetime.js';
import { keepAlive } from '../shared/recovery.js';
import { watchSize } from '../shared/size.js';
import { watchVisibility } from '../shared/visibility.js';
import { watchControls } from './controls.js';
import { watchKeyboard } from './keyboard.js';
import { readLayout } from './layout.js';
import { createMotion } from './motion.js';
import { addPart } from './shadow.js';
import { watchPointer } from './pointer.js';
import { clamp } from './rail.js';
import { createRenderer } from './renderer.js';
import { watchScrolling } from './scrolling.js';
import { createTextures } from './textures.js';
/** @import { Parts } from './shadow.js' */
/** @import { FetchImage } from './photo.js' */

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement & { fetchImage: FetchImage }} gallery
 * @param {Parts} parts
 */
export function runGallery(signal, gallery, parts) {
  const OPENING_MS = 700;
  const { stage, layer, row } = parts;
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  const layout = readLayout(gallery, layer);
  const motion = createMotion(layout.rail, () => calm.matches, requestFrame);
  const updateControls = watchControls(signal, gallery, parts, motion, layout);

  let isVisible = false;
  let isStale = true;
  let isStarted = false;
  let frame = 0;
  let fonts = 0;
  let shownAt = 0;
  let pixels = [0, 0, 1];
  /** @type {(() => void) | null} Set while there is a GPU to draw with. */
  let draw = null;

  function requestFrame() {
    if (isVisible && !signal.aborted) frame ||= requestAnimationFrame(update);
  }

  function refresh() {
    isStale = true;
    requestFrame();
  }

  /** @param {number} time */
  function update(time) {
    cancelAnimationFrame(frame);
    frame = 0;
    if (isStale) {
      isStale = false;
      const { rail } = Object.assign(layout, readLayout(gallery, layer));
      motion.mount(rail);
      if (rail.cards.some((card) => !card.link)) row.tabIndex = 0;
      else row.removeAttribute('tabindex');
    }
    const strain = motion.advance(time);
    // The rail starts as flat as the row that it replaces.
    const unbent = calm.matches ? 0 : clamp(1 - (time - shownAt) / OPENING_MS, 0, 1) ** 3;
    if (unbent) requestFrame();
    layout.surface.curl = layout.curl * (layout.isVertical ? strain : 1 - unbent);
    layout.surface.bulge = layout.bulge * (1 + strain / 2);
    if (!layout.rail.count) delete gallery.dataset.backend;
    else if (isVisible) draw?.();
    updateControls();
  }

  /**
   * Tries to draw. Until that works, and whenever it stops working, the row shows instead.
   * @param {AbortSignal} attempt
   * @param {() => void} onLost
   */
  function start(attempt, onLost) {
    const canvas = addPart(stage, 'canvas', 'canvas');
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    function stop() {
      draw = null;
      delete gallery.dataset.backend;
      canvas.remove();
    }
    if (!gl) return stop();
    listen(attempt, canvas, 'webglcontextlost', onLost);
    onAbort(attempt, () => {
      stop();
      gl.getExtension('WEBGL_lose_context')?.loseContext();
    });

    const textures = createTextures(gl, (url) => gallery.fetchImage(url), requestFrame, stop);
    createRenderer(attempt, gl, textures, requestFrame).then((render) => {
      draw = () => {
        const [width, height, ratio] = pixels;
        if (canvas.width !== width) canvas.width = width;
        if (canvas.height !== height) canvas.height = height;
        const { activeElement } = /** @type {Document} */ (gallery.getRootNode());
        const isFocused = row.matches(':focus-visible')
          || (gallery.contains(activeElement) && activeElement?.matches(':focus-visible'));
        const focused = isFocused ? motion.index() : NaN;
        const isWhole = render(layout, motion.position(), focused, ratio, fonts);
        if (!isWhole || gallery.dataset.backend) return;
        gallery.dataset.backend = 'webgl';
        shownAt = performance.now();
      };
      requestFrame();
    }, stop);
  }

  watchVisibility(signal, gallery, (visible) => {
    isVisible = visible;
    if (visible && !isStarted) keepAlive(signal, start);
    isStarted ||= visible;
    requestFrame();
  });
  watchSize(signal, layer, (...size) => {
    pixels = size;
    refresh();
    update(performance.now());
  });
  watchKeyboard(signal, gallery, row, motion, layout);
  watchPointer(signal, layer, motion, layout);
  watchScrolling(signal, gallery, layer, motion, layout, () => isVisible && !calm.matches);

  const observer = new MutationObserver(refresh);
  observer.observe(gallery,
    { subtree: true, childList: true, characterData: true, attributes: true });
  onAbort(signal, () => observer.disconnect());
  gallery.addEventListener('load', refresh, { signal, capture: true });
  // The stylesheet gives every setting a transition, so that a change from anywhere is heard.
  listen(signal, layer, 'transitionend', refresh);
  listen(signal, stage, 'focusin', requestFrame);
  listen(signal, stage, 'focusout', requestFrame);

  const onFonts = () => {
    fonts++;
    refresh();
  };
  listen(signal, document.fonts, 'loadingdone', onFonts);
  document.fonts.ready.then(onFonts); // Safari sends no event.
}
