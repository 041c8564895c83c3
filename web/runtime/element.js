// The custom element: its shadow tree, its pause button and its life in the document.
/** @import { View } from './types.js' */
// Minifiers inline only the numbers that open a script, so these two imports come first.
import { RESTING } from './levels.js';
import { BLOCK_FLOATS, SHADOW_CSS, TAG } from './effect.js';
import { play } from './player.js';

class Background extends HTMLElement {
  static observedAttributes = ['time', 'backend', 'legible'];

  /** @type {View} */
  #view;
  /** @type {AbortController | undefined} */
  #connection;

  constructor() {
    super();
    const [backdrop, slot, button] = ['div', 'slot', 'button'].map((tag) =>
      document.createElement(tag));
    backdrop.setAttribute('part', 'backdrop');
    button.setAttribute('part', 'button');
    button.hidden = true;

    const root = this.attachShadow({ mode: 'open' });
    const sheet = new CSSStyleSheet(); // Unlike a style element, it passes a strict CSP.
    sheet.replaceSync(SHADOW_CSS);
    root.adoptedStyleSheets = [sheet];
    root.append(backdrop, slot, button);

    const view = this.#view = {
      host: this,
      backdrop,
      button,
      block: new Float32Array(BLOCK_FLOATS),
      time: 0,
      level: 0,
      variation: 0,
      revision: 0,
      refresh() {},
    };
    button.onclick = () => {
      this.#view.isInvited = !this.toggleAttribute('paused', this.dataset.state !== 'paused');
      if (view.level === RESTING) view.level--;
      view.refresh();
    };
  }

  /** The second that is showing. Set the `time` attribute to seek. */
  get currentTime() {
    return this.#view.time;
  }

  connectedCallback() {
    this.#connection = new AbortController();
    play(this.#connection.signal, this.#view);
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  /**
   * Seeks, or starts the back end again. The player notices every other change for itself.
   * @param {string} name
   * @param {string | null} previous
   * @param {string | null} value
   */
  attributeChangedCallback(name, previous, value) {
    if (name !== 'time') {
      if (value !== previous) this.#view.gpu?.abort();
    } else if (value && isFinite(+value)) {
      this.#view.time = +value;
      this.#view.isStale = true;
    }
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, Background);
