// <scrim-gallery>: bends the row of links, images and captions inside it round the viewer.
import { runGallery } from './run.js';
import { createParts } from './shadow.js';

/** Each of these attributes sets the CSS property `--scrim-NAME`. */
const SETTINGS = [
  'gap', 'size', 'radius', 'aspect', 'bend', 'flatness', 'bulge', 'direction', 'loop',
  'autoplay', 'lightbox', 'paper', 'ink', 'grid', 'title-color',
];

/** The attribute `NAME-label` names each of these buttons in the page's language. */
const BUTTONS = /** @type {const} */ (['previous', 'next', 'pause', 'zoom', 'close']);

class ScrimGallery extends HTMLElement {
  static observedAttributes = [...SETTINGS, ...BUTTONS.map((name) => `${name}-label`)];

  /** The element scrolls until it has its parts, and on a slow line the visitor may be far on. */
  #scrolled = Math.abs(this.scrollLeft + this.scrollTop);
  #parts = createParts(this);
  /** @type {AbortController | undefined} */
  #connection;

  connectedCallback() {
    this.#connection = new AbortController();
    this.attributeChangedCallback();
    runGallery(this.#connection.signal, this, this.#parts, this.#scrolled);
    this.#scrolled = 0;
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  attributeChangedCallback() {
    for (const name of SETTINGS) {
      let value = this.getAttribute(name);
      if (value === '') value = 'true';
      if (value && +value >= 0 && /gap|size|radius/.test(name)) value += 'px';
      this.#parts.stage.style.setProperty(`--scrim-${name}`, value);
    }
    for (const name of BUTTONS) {
      this.#parts[name].title = this.#parts[name].ariaLabel
        = this.getAttribute(`${name}-label`) ?? name[0].toUpperCase() + name.slice(1);
    }
  }

  /**
   * Gets an image's bytes. A page may replace it, to add credentials for instance.
   * @param {string} url
   */
  async fetchImage(url) {
    return (await fetch(url)).blob();
  }
}

if (!customElements.get('scrim-gallery')) customElements.define('scrim-gallery', ScrimGallery);
