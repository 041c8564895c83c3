// <scrim-gallery>: bends the row of links, images and captions inside it round the viewer.
import { listen, onAbort } from '../shared/lifetime.js';
import { keepAlive } from '../shared/recovery.js';
import { watchSize } from '../shared/size.js';
import { watchVisibility } from '../shared/visibility.js';
import { watchKeyboard } from './keyboard.js';
import { readLayout } from './layout.js';
import { Motion } from './motion.js';
import { createParts } from './parts.js';
import { watchPointer } from './pointer.js';
import { createRenderer } from './renderer.js';
import { watchScrolling } from './scrolling.js';
import { Spring } from './spring.js';
import { Textures } from './textures.js';
/** @import { Layout } from './layout.js' */

/** Each of these attributes sets the CSS property `--scrim-NAME`. */
const SETTINGS = [
  'bend', 'flatness', 'bulge', 'direction', 'loop', 'gap', 'size', 'aspect', 'radius',
  'paper', 'ink', 'grid', 'title-color',
];

class ScrimGallery extends HTMLElement {
  static observedAttributes = [...SETTINGS, 'previous-label', 'next-label'];
  /** Browsers restore a form control's state when the visitor comes Back from a card. */
  static formAssociated = true;

  #internals = this.attachInternals();
  #parts = createParts(this);
  #motion = new Motion(() => this.#requestFrame());
  /** Rises from 0 to 1 as the flat row first curls into the rail. */
  #curl = new Spring(7, 0.002);
  #calm = matchMedia('(prefers-reduced-motion: reduce)');
  #connection = new AbortController();
  /** @type {Layout | undefined} */
  #layout;
  #isStale = true;
  #isVisible = false;
  #frame = 0;
  #restored = 0;
  #pixels = [0, 0, 1];
  /** @type {((layout: Layout) => void) | undefined} Set while there is a GPU to draw with. */
  #draw;

  connectedCallback() {
    const { signal } = this.#connection = new AbortController();
    const { layer, row, previous, next } = this.#parts;
    const motion = this.#motion;
    const refresh = () => this.#refresh();
    let isStarted = false;

    watchVisibility(signal, this, (isVisible) => {
      this.#isVisible = isVisible;
      this.#requestFrame();
      if (!isVisible || isStarted) return;
      isStarted = true;
      keepAlive(signal, (attempt, onLost) => this.#start(attempt, onLost));
    });
    watchSize(signal, layer, (...pixels) => {
      this.#pixels = pixels;
      this.#isStale = true;
      this.#update(performance.now());
    });
    watchKeyboard(signal, this, motion, () => this.#layout, (place) => {
      this.#go(place);
      (motion.rail.card(place)?.link ?? row).focus({ preventScroll: true });
    });

    const changes = new MutationObserver((records) =>
      records.some((record) => record.attributeName !== 'data-backend') && refresh());
    changes.observe(this, { subtree: true, childList: true, characterData: true, attributes: true });
    onAbort(signal, () => changes.disconnect());
    // The stylesheet gives every setting a transition, so that a change from anywhere is heard.
    listen(signal, layer, 'transitionend', refresh);
    this.addEventListener('load', refresh, { signal, capture: true });

    listen(signal, this, 'focusout', motion.onChange);
    listen(signal, row, 'focus', motion.onChange);
    listen(signal, previous, 'click', () => this.#step(-1));
    listen(signal, next, 'click', () => this.#step(1));
    listen(signal, row, 'scrollend', () => this.#followRow());
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.#isVisible = false;
    this.#connection.abort();
  }

  attributeChangedCallback() {
    const { stage, previous, next } = this.#parts;
    for (const name of SETTINGS) {
      let value = this.getAttribute(name);
      if (value === '' && name === 'loop') value = 'true';
      if (value && +value >= 0 && /gap|size|radius/.test(name)) value += 'px';
      stage.style.setProperty(`--scrim-${name}`, value);
    }
    previous.ariaLabel = this.getAttribute('previous-label') ?? 'Previous';
    next.ariaLabel = this.getAttribute('next-label') ?? 'Next';
    this.#refresh();
  }

  /** @param {string} state */
  formStateRestoreCallback(state) {
    this.#restored = Number(state);
    this.#refresh();
  }

  /**
   * Gets an image's bytes. A page may replace it, to add credentials for instance.
   * @param {string} url
   */
  async fetchImage(url) {
    return (await fetch(url)).blob();
  }

  /**
   * Tries to draw. Until that works, and whenever it stops working, the row shows instead.
   * @param {AbortSignal} signal
   * @param {() => void} onLost
   */
  async #start(signal, onLost) {
    const { layer } = this.#parts;
    const motion = this.#motion;
    const canvas = Object.assign(document.createElement('canvas'), { part: 'canvas' });
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) return;

    const working = new AbortController();
    const stop = () => working.abort();
    const textures = new Textures(gl, (url) => this.fetchImage(url), motion.onChange, stop);
    onAbort(signal, stop);
    listen(working.signal, canvas, 'webglcontextlost', onLost);
    onAbort(working.signal, () => {
      this.#draw = undefined;
      delete this.dataset.backend;
      canvas.remove();
      gl.getExtension('WEBGL_lose_context')?.loseContext();
      this.#go(motion.rail.wrap(motion.index), 'instant');
    });
    const render = await createRenderer(working.signal, gl, textures).catch(stop);
    if (!render || working.signal.aborted) return;

    const onFonts = () => {
      textures.fonts++;
      this.#refresh();
    };
    listen(working.signal, document.fonts, 'loadingdone', onFonts);
    document.fonts.ready.then(onFonts); // Safari sends no event.
    watchPointer(working.signal, layer, motion, () => /** @type {Layout} */ (this.#layout));
    watchScrolling(working.signal, this, layer, motion,
      () => this.#isVisible ? this.#layout : undefined);

    layer.before(canvas);
    this.#draw = (layout) => {
      const [width, height, ratio] = this.#pixels;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const isFocused = this.querySelector(':focus-visible') || this.#parts.row.matches(':focus-visible');
      const frame = render(layout, motion.position, isFocused ? motion.index : NaN, ratio);
      if (frame.isWhole && !this.dataset.backend) {
        this.dataset.backend = 'webgl';
        this.#curl.aim(1);
      }
      if (frame.isFading || this.#curl.isMoving) this.#requestFrame();
    };
    this.#requestFrame();
  }

  /** @param {number} by */
  #step(by) {
    const { rail, index } = this.#motion;
    this.#go(rail.wrap(rail.limit(index + by)));
  }

  /**
   * Brings a place in the list to the middle: of the rail, and of the row if that is showing.
   * @param {number} place
   * @param {ScrollBehavior} [behavior]
   */
  #go(place, behavior) {
    const { row } = this.#parts;
    const item = this.#motion.rail.card(place)?.item;
    if (!item) return;
    this.#motion.show(place);
    if (this.dataset.backend) return;
    row.scrollTo({
      left: item.offsetLeft + (item.offsetWidth - row.offsetWidth) / 2,
      top: item.offsetTop + (item.offsetHeight - row.offsetHeight) / 2,
      behavior,
    });
  }

  #followRow() {
    const { row } = this.#parts;
    const { rail, index } = this.#motion;
    const scrolled = Math.abs(row.scrollLeft) + row.scrollTop;
    const edge = this.#layout?.surface.edge ?? 0;
    const isInView = Math.abs(rail.center(rail.wrap(index)) - scrolled) < edge;
    if (!this.dataset.backend && !isInView) this.#motion.show(rail.wrap(rail.nearest(scrolled)));
  }

  #refresh() {
    this.#isStale = true;
    this.#requestFrame();
  }

  #requestFrame() {
    if (this.#isVisible) this.#frame ||= requestAnimationFrame((time) => this.#update(time));
  }

  /** @param {number} time */
  #update(time) {
    const { layer, row, controls, count, previous, next } = this.#parts;
    const motion = this.#motion;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;

    if (this.#isStale || !this.#layout) {
      this.#isStale = false;
      const { rail } = this.#layout = readLayout(this, layer);
      motion.mount(rail);
      if (this.#restored && rail.last > 0) motion.goTo(this.#restored, this.#restored = 0);
      controls.hidden = rail.last < 1;
      if (rail.cards.some((card) => !card.link)) row.tabIndex = 0;
      else row.removeAttribute('tabindex');
    }
    const { rail, surface, flatness, bulge } = this.#layout;
    if (rail.last < 0) delete this.dataset.backend;
    if (rail.last < 0 || !this.#isVisible) return;

    const place = rail.wrap(motion.index);
    const label = `${place + 1} / ${rail.last + 1}`;
    if (count.value !== label) {
      count.value = label;
      this.#internals.setFormValue(null, `${place}`);
    }
    previous.ariaDisabled = `${previous.part.toggle('spent', !rail.loops && place === 0)}`;
    next.ariaDisabled = `${next.part.toggle('spent', !rail.loops && place === rail.last)}`;

    motion.hasInertia = !this.#calm.matches;
    if (!motion.hasInertia) this.#curl.jump(1);
    motion.advance(time);
    this.#curl.advance(time);
    surface.flatness = 1 - (1 - flatness) * (surface.isVertical ? motion.strain : this.#curl.value);
    surface.bulge = bulge * (1 + motion.strain / 2);
    this.#draw?.(this.#layout);
    if (motion.isMoving) this.#requestFrame();
  }
}

if (!customElements.get('scrim-gallery')) customElements.define('scrim-gallery', ScrimGallery);
