// The texture `picture`: the element's first image, video or canvas, placed as the page places it.
/** @import { Media } from '../child.js' */
/** @import { Feature, StartFeature } from '../types.js' */
import { branch, listen } from '../../shared/lifetime.js';
import {
  coverElement, createContext, findTaint, naturalSize, paintMedia, placeMedia, watchChild,
} from '../child.js';
import { FADE_MS, reportError } from '../status.js';

const CHILD = ':scope > :is(img, video, canvas):not([data-shape]), '
  + ':scope > picture:not([data-shape]) > img:not([data-shape])';

/** @type {WeakSet<HTMLVideoElement>} */
const heldVideos = new WeakSet();

/**
 * A video stops with the effect, and goes on only if it was the effect that stopped it.
 * @param {HTMLVideoElement} video
 * @param {boolean} holds
 */
function holdVideo(video, holds) {
  if (holds && !video.paused) {
    heldVideos.add(video);
    video.pause();
  } else if (!holds && heldVideos.delete(video)) {
    video.play().catch(() => {});
  }
}

/** @type {StartFeature} */
export default function followPicture(signal, view) {
  const { host, frame, effect } = view;
  const index = effect.images.findIndex(({ name }) => name === 'picture');
  const context = createContext();
  /** @type {Media | null | undefined} */
  let media;
  /** @type {AbortController | undefined} */
  let watching;
  /** @type {Animation | undefined} */
  let hiding;
  /** @type {ReturnType<typeof placeMedia> | undefined} */
  let place;
  let sourceKey = '';
  let placeKey = '';
  let needsPaint = true;
  let isShown = false;

  function repaint() {
    needsPaint = view.isStale = true;
  }

  /**
   * @param {AbortSignal} signal
   * @param {HTMLVideoElement} video
   */
  function watchVideo(signal, video) {
    const onFrame = () => {
      if (signal.aborted) return;
      repaint();
      view.wake();
      video.requestVideoFrameCallback(onFrame);
    };
    video.requestVideoFrameCallback?.(onFrame);
    for (const type of ['play', 'pause']) listen(signal, video, type, () => view.refresh());
    listen(signal, video, 'seeked', () => {
      repaint();
      view.wake();
    });
  }

  /** @param {Media | null} found */
  function adopt(found) {
    watching?.abort();
    watching = branch(signal);
    media = found;
    place = undefined;
    sourceKey = placeKey = '';
    feature.fault = undefined;
    repaint();
    feature.show?.(isShown);
    if (!media) return;
    watchChild(watching.signal, media, () => view.refresh());
    if ('videoWidth' in media) watchVideo(watching.signal, media);
  }

  /** @param {Media} loaded */
  function measure(loaded) {
    const source = `${'currentSrc' in loaded && loaded.currentSrc}`;
    if (source !== sourceKey) {
      feature.fault = findTaint(loaded);
      if (feature.fault) reportError(view, { cause: feature.fault });
    }
    place = placeMedia(view, loaded);
    const lengths = [...place.box, ...place.image, place.radius].map((length) => length.toFixed(1));
    const key = [source, frame.values.resolution, lengths].join();
    if (key !== placeKey) repaint();
    [sourceKey, placeKey] = [source, key];
  }

  /** @type {Feature} */
  const feature = {
    restyle({ isVisible, isPaused }) {
      const found = /** @type {Media | null} */ (host.querySelector(CHILD));
      if (found !== media) adopt(found);
      feature.isWaiting = feature.isBusy = feature.isPausable = false;
      if (!media) return;
      frame.isExact = view.isPosterWrong = true; // Both were made with no picture.

      // The page shows the old source while a new one loads, and a broken one's text.
      if (naturalSize(media).every(Boolean)) measure(media);
      else if ('complete' in media && media.complete) [place, placeKey] = [undefined, ''];
      feature.isWaiting = !place;

      // Nothing tells when a canvas has changed, nor in older browsers a video.
      feature.isBusy = feature.isPausable = 'getContext' in media;
      if ('videoWidth' in media) {
        holdVideo(media, isPaused || !isVisible);
        feature.isPausable = heldVideos.has(media) || !media.paused;
        feature.isBusy = !media.paused && !media.requestVideoFrameCallback;
      }
    },

    advance() {
      if (!needsPaint && !feature.isBusy) return;
      if (media && !naturalSize(media).every(Boolean)) return;
      needsPaint = false;
      coverElement(view, context, media ? frame.values.pixel_ratio[0] : 0);
      if (media && place) paintMedia(context, media, place);
      const { canvas: source, canvas: { width, height } } = context;
      frame.pictures[index] = { source, width, height, isPremultiplied: true };
    },

    // The child stays in the page for screen readers and pointers, and only its paint goes.
    show(value) {
      isShown = value;
      hiding?.cancel();
      const timing = { duration: 2 * FADE_MS, easing: 'ease-in' };
      if (isShown) hiding = media?.animate({ opacity: 0 }, { ...timing, fill: 'forwards' });
    },
  };
  return feature;
}
