// <scrim-gallery>: bends the row of links, images and captions inside it round the viewer.
import { createParts } from '../shadow.js';
import { runGallery } from '../run.js';

/** Each of these attributes sets the CSS property `--scrim-NAME`. */
const SETTINGS = [
  'gap', 'size', 'radius', 'aspect', 'bend', 'flatness', 'bulge', 'direction', 'loop',
  'paper', 'ink', 'grid', 'title-color',
];

class ScrimGallery extends HTMLElement {
  static observedAttributes = [...SETTINGS, 'previous-label', 'next-label'];

  #parts = createParts(this);
  /** @type {AbortController | undefined} */
  #connection;

  connectedCallback() {
    this.#connection = new AbortController();
    this.attributeChangedCallback();
    runGallery(this.#connection.signal, this, this.#parts);
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  attributeChangedCallback() {
    const { stage, previous, next } = this.#parts;
    for (const name of SETTINGS) {
      let value = this.getAttribute(name);
      if (value === '') value = 'true';
      if (value && +value >= 0 && /gap|size|radius/.test(name)) value += 'px';
      stage.style.setProperty(`--scrim-${name}`, value);
    }
    previous.ariaLabel = this.getAttribute('previous-label') ?? 'Previous';
    next.ariaLabel = this.getAttribute('next-label') ?? 'Next';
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
