// One gallery while it is in a page: what it listens to, and when it measures and draws.
import { listen, onAbort } from '../shared/lifetime.js';
import { watchSize } from '../shared/size.js';
import { watchVisibility } from '../shared/visibility.js';
import { watchControls } from './controls.js';
import { watchDrawing } from './drawing.js';
import { watchKeyboard } from './keyboard.js';
import { readLayout } from './layout.js';
import { watchLightbox } from './lightbox/lightbox.js';
import { createMotion } from './motion.js';
import { watchPlace } from './place.js';
import { watchPlayback } from './playback.js';
import { watchPointer } from './pointer.js';
import { clamp } from './rail.js';
import { watchScrolling } from './scrolling.js';
import { createTextures } from './textures.js';
/** @import { Render } from './drawing.js' */
/** @import { FetchImage } from './photo.js' */
/** @import { Parts } from './shadow.js' */

const OPENING_MS = 700;

/**
 * @param {AbortSignal} signal
 * @param {HTMLElement & { fetchImage: FetchImage }} gallery
 * @param {Parts} parts
 * @param {number} scrolled How far the visitor scrolled before the script came.
 */
export function runGallery(signal, gallery, parts, scrolled) {
  let isVisible = false;
  let isStale = true;
  let hasRing = false;
  let frame = 0;
  let fonts = 0;
  let shownAt = 0;
  let pixels = [0, 0, 1];
  /** @type {Render | undefined} */
  let render;

  const { stage, layer, row, controls, dialog } = parts;
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  const layout = readLayout(gallery, layer);
  const motion = createMotion(layout.rail, () => calm.matches, requestFrame, follow);
  const playback = watchPlayback(signal, parts, motion, layout, calm.matches, follow);
  const updateLightbox = watchLightbox(signal, gallery, parts, motion, layout);
  const followers = [
    watchPlace(signal, gallery, row, motion, layout, scrolled),
    watchControls(signal, parts, motion, layout),
    watchKeyboard(signal, gallery, row, motion, layout),
  ];
  const showDrawing = watchDrawing(signal, stage, (gl, onFail) =>
    createTextures(gl, (url) => gallery.fetchImage(url), playback.isPlaying, requestFrame, onFail),
  requestFrame, (renderer) => {
    render = renderer;
    delete gallery.dataset.backend;
    requestFrame();
  });
  // A card may be hidden or resized from anywhere in the page.
  const sizes = new ResizeObserver(refresh);
  const watched = new WeakSet();
  const markup = new MutationObserver(refresh);

  function requestFrame() {
    if (isVisible && !signal.aborted) frame ||= requestAnimationFrame(update);
  }

  function refresh() {
    isStale = true;
    requestFrame();
  }

  /** Brings all else into step with the card that the rail is on. */
  function follow() {
    if (signal.aborted) return;
    if (layout.rail.count) for (const follower of followers) follower();
    updateLightbox();
    hasRing = row.matches(':focus-visible') || !!gallery.querySelector(':focus-visible');
    playback.update(isVisible && !dialog.open, hasRing);
    requestFrame();
  }

  function measure() {
    const { rail } = Object.assign(layout, readLayout(gallery, layer));
    for (const image of rail.images) {
      if (!watched.has(image)) sizes.observe(image);
      watched.add(image);
    }
    if (rail.count) motion.mount(rail);
    else delete gallery.dataset.backend;
    if (rail.cards.some((card) => !card.link)) row.tabIndex = 0;
    else row.removeAttribute('tabindex');
    controls.hidden = !rail.count;
    follow();
  }

  /** @param {number} time */
  function update(time) {
    if (isStale) measure();
    isStale = false;
    cancelAnimationFrame(frame);
    frame = 0;
    const strain = motion.advance(time);
    // The rail starts as flat as the row that it replaces.
    const unbent = calm.matches ? 0 : clamp(1 - (time - shownAt) / OPENING_MS, 0, 1) ** 3;
    if (unbent) requestFrame();
    layout.surface.curl = layout.curl * (layout.isVertical ? strain : 1 - unbent);
    layout.surface.bulge = layout.bulge * (1 + strain / 2);
    if (!isVisible || !layout.rail.count) return;

    const focused = hasRing ? motion.index() : NaN;
    const isWhole = render?.(layout, motion.position(), focused, pixels, fonts);
    if (!isWhole || gallery.dataset.backend) return;
    gallery.dataset.backend = 'webgl';
    shownAt = performance.now();
  }

  watchVisibility(signal, gallery, (visible) => {
    showDrawing(isVisible = visible);
    follow();
  });
  watchSize(signal, layer, (...size) => {
    pixels = size;
    isStale = true;
    update(performance.now());
  });
  watchPointer(signal, layer, motion, layout);
  watchScrolling(signal, gallery, layer, motion, layout, () => isVisible && !calm.matches);

  markup.observe(gallery,
    { subtree: true, childList: true, characterData: true, attributes: true });
  onAbort(signal, () => {
    sizes.disconnect();
    markup.disconnect();
  });
  // The stylesheet gives every setting a transition, so that a change from anywhere is heard.
  listen(signal, layer, 'transitionend', refresh);
  listen(signal, matchMedia('(prefers-color-scheme: dark)'), 'change', refresh);
  for (const type of ['focusin', 'focusout']) listen(signal, stage, type, follow);
  listen(signal, dialog, 'close', follow);

  const onFonts = () => {
    fonts++;
    refresh();
  };
  listen(signal, document.fonts, 'loadingdone', onFonts);
  document.fonts.ready.then(onFonts); // Safari sends no event.
}
