// The lightbox's picture and its neighbours: how they are zoomed, panned, swiped and thrown away.
import { listen } from '../../shared/lifetime.js';
import { isVideo } from '../card.js';
import { clamp } from '../rail.js';
import { watchGestures } from './gestures.js';
import { createSlide } from './slide.js';
/** @import { Layout } from '../layout.js' */
/** @import { Motion } from '../motion.js' */
/** @import { Parts } from '../shadow.js' */
/** @import { Slide } from './slide.js' */

const SLIDE_SPACING = 1.1; // of the window's width
const THROW_SECONDS = 0.2;
const SWIPE_SHARE = 0.2;
const DISMISS_PIXELS = 120;
const DISMISS_SCALE = 0.75;
const LEAST_ZOOM = 2.5;
const DOUBLE_TAP_MS = 300;
const KEY_PIXELS = 80;

/** @type {(slide: Slide, x: number, y: number, scale: number) => void} */
const put = ({ media }, x, y, scale) => {
  media.style.transform = `translate(${x}px,${y}px)scale(${scale})`;
};

/**
 * Places are CSS pixels from the middle of the window.
 * @param {AbortSignal} signal
 * @param {Parts} parts
 * @param {Motion} motion
 * @param {Layout} layout
 * @param {() => void} dismiss
 */
export function createViewer(signal, { dialog, slides, zoom }, motion, layout, dismiss) {
  /** @type {Map<number, Slide>} By index on the rail. */
  const shown = new Map();
  /** @type {Slide} */
  let current;
  let [x, y, scale] = [0, 0, 1];
  let size = [0, 0];
  /** An unzoomed picture is dragged either sideways or up and down. */
  let axis = '';
  let tap = 0;

  const area = () => [slides.offsetWidth, slides.offsetHeight];
  /** The nearest place with no needless margin. @type {(at: number, way: number) => number} */
  const confine = (at, way) => {
    const slack = Math.max(size[way] * scale - area()[way], 0) / 2;
    return clamp(at, -slack, slack);
  };
  /** Enough for a panorama to fill the window. */
  const closeUp = () => Math.max(LEAST_ZOOM, ...area().map((side, way) => side / size[way]));

  /** @param {boolean} [isHeld] While a hand holds it, it follows with no transition. */
  function arrange(isHeld = false) {
    if (dialog.part.contains('away') || !shown.size) return;
    dialog.part.toggle('held', isHeld);
    const spacing = dialog.offsetWidth * SLIDE_SPACING * layout.sign;
    size = current.fit(isHeld ? 1 : scale);
    put(current, x, y, scale);
    shown.forEach((slide, index) => {
      slide.media.inert = slide !== current;
      if (slide !== current) {
        slide.fit(1);
        put(slide, x - confine(x, 0) + (index - motion.index()) * spacing, 0, 1);
      }
      // Only now, or it would glide in from the middle.
      if (!slide.media.parentNode) slides.append(slide.media);
    });
    const fading = Math.min(scale, axis === 'y' ? 1 - Math.abs(y) / DISMISS_PIXELS / 4 : 1);
    dialog.style.setProperty('--scrim-gallery-veil', `${fading}`);
    slides.part = `slides ${current.state}`;
    zoom.ariaPressed = `${dialog.part.toggle('zoomed', scale > 1)}`;
  }

  const refit = () => arrange(!!axis);

  /** @param {number[]} card Its middle in the window, and its width. */
  function moveOnto([atX, atY, width]) {
    const { offsetWidth, offsetHeight } = dialog;
    put(current, atX - offsetWidth / 2, atY - offsetHeight / 2, width / size[0]);
    dialog.part.add('away');
  }

  /** Comes to rest within bounds, after a last push. */
  function settle(dx = 0, dy = 0) {
    scale = clamp(scale, 1, 2 * closeUp());
    x = confine(x + dx, 0);
    y = confine(y + dy, 1);
    axis = '';
    arrange();
  }

  /** Keeps a point of the window still. @type {(growth: number, x?: number, y?: number) => void} */
  const magnify = (growth, atX = dialog.offsetWidth / 2, atY = dialog.offsetHeight / 2) => {
    growth = Math.min(growth, 2 * closeUp() / scale);
    x += (growth - 1) * (x - atX + dialog.offsetWidth / 2);
    y += (growth - 1) * (y - atY + dialog.offsetHeight / 2);
    scale *= growth;
  };

  /** @param {MouseEvent} [event] */
  function toggleZoom(event) {
    magnify(scale > 1 ? 1 / scale / 2 : closeUp(), event?.x, event?.y);
    settle();
  }

  watchGestures(signal, slides, (dx, dy, growth, atX, atY) => {
    if (scale !== 1 || growth !== 1) axis = 'both';
    axis ||= Math.abs(dx) > Math.abs(dy) ? 'x' : 'y';
    magnify(growth, atX, atY);
    if (axis !== 'y') x += dx;
    if (axis !== 'x') y += dy;
    arrange(true);
  }, (speed) => {
    const [dx, dy] = speed.map((pace) => pace * THROW_SECONDS);
    const beyond = scale >= 1 && axis !== 'y' ? x - confine(x, 0) : 0;
    if (scale < DISMISS_SCALE || (axis === 'y' && Math.abs(y + dy) > DISMISS_PIXELS)) {
      return dismiss();
    }
    if (Math.sign(beyond) * (beyond + dx) > Math.min(area()[0] * SWIPE_SHARE, DISMISS_PIXELS)) {
      motion.goTo(motion.index() - Math.sign(beyond) * layout.sign);
    }
    settle(dx, dy);
  }, (event) => {
    if (isVideo(/** @type {Element} */ (event.target))) return;
    if (event.pointerType === 'mouse') {
      return event.target === slides ? dismiss() : toggleZoom(event);
    }
    clearTimeout(tap);
    if (tap) {
      tap = 0;
      return toggleZoom(event);
    }
    tap = setTimeout(() => {
      tap = 0;
      dialog.part.toggle('bare');
    }, DOUBLE_TAP_MS);
  });

  listen(signal, window, 'resize', () => settle());
  listen(signal, zoom, 'click', () => toggleZoom());

  // A trackpad's pinch comes as a wheel with the Control key.
  listen(signal, slides, 'wheel', (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    if (event.ctrlKey) magnify(2 ** clamp(-event.deltaY / 100, -0.5, 0.5), event.x, event.y);
    else [x, y] = [x - event.deltaX, y - event.deltaY];
    settle();
  });

  listen(signal, dialog, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    const push = {
      ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
    }[event.key];
    dialog.part.remove('bare');
    if (event.key === 'z') toggleZoom();
    if (!push || (scale === 1 && push[0])) return; // The rail takes those.
    event.preventDefault();
    event.stopPropagation();
    settle(push[0] * KEY_PIXELS, push[1] * KEY_PIXELS);
  });

  return {
    /** Shows the card that the rail is on, and loads those beside it. */
    update() {
      const { rail } = layout;
      const index = motion.index();
      shown.forEach(({ image, media, state }, at) => {
        const isKept = at === index || (Math.abs(at - index) < 2 && state !== 'failed');
        if (isKept && image === rail.card(at).image) return;
        media.remove();
        shown.delete(at);
      });
      for (const at of [index, index + 1, index - 1].map(rail.limit)) {
        if (!shown.has(at)) shown.set(at, createSlide(slides, rail.card(at), refit));
      }
      if (current !== shown.get(index)) {
        current?.media.pause?.();
        current = /** @type {Slide} */ (shown.get(index));
        [x, y, scale] = [0, 0, 1];
        arrange();
        current.media.play?.().catch(() => {});
      }
      refit();
    },

    /** @param {number[]} card */
    flyFrom(card) {
      arrange(true);
      moveOnto(card);
      area(); // A transition starts from what was last laid out.
      dialog.part.remove('away');
      arrange();
    },

    /** Resolves on arrival. @param {number[]} card */
    flyTo(card) {
      dialog.part.remove('held');
      moveOnto(card);
      return Promise.allSettled(current.media.getAnimations().map((flight) => flight.finished));
    },

    clear() {
      dialog.part.remove('away', 'bare');
      axis = '';
      shown.clear();
      slides.replaceChildren();
    },
  };
}
