// The custom element: its shadow tree and its life in the document.
/** @import { Effect, Parts, View } from './types.js' */
import { play } from './player.js';
import { adoptProperties, defineProperties } from './properties.js';
import shadowCss from './shadow.css';
import { adoptSheet } from './sheet.js';

/**
 * @param {HTMLElement} host
 * @param {Effect} effect
 * @param {Parts} parts
 * @returns {View}
 */
function createView(host, effect, parts) {
  const [backdrop, probe, slot, button] = ['div', 'i', 'slot', 'button'].map((tag) =>
    document.createElement(tag));
  backdrop.part = 'backdrop';
  probe.part = 'probe';
  button.hidden = true;
  host.attachShadow({ mode: 'open' }).append(backdrop, probe, slot, button);
  return {
    effect,
    parts,
    host,
    backdrop,
    probe,
    button,
    frame: { values: {}, pictures: [], coarseness: 1, isExact: false, limit: 0, mostSteps: 0 },
    options: { isLegible: false },
    wasPainted: host.getAnimations({ subtree: true })
      .some(({ playState }) => playState === 'finished'),
    time: 0,
    refresh() {},
    wake() {},
  };
}

/**
 * Defines the effect's element, unless another script has.
 * @param {Effect} effect
 * @param {Parts} parts
 */
export function define(effect, parts) {
  // An older browser keeps the stylesheet's still.
  const canRun = document.adoptedStyleSheets && CSS.supports('color: color-mix(in srgb, red, red)');
  if (!canRun || customElements.get(effect.tag)) return;

  class Background extends HTMLElement {
    // The player notices every other change for itself.
    static observedAttributes = ['time'];

    #view = createView(this, effect, parts);
    /** @type {AbortController | undefined} */
    #connection;

    /** The second that is showing. Set the `time` attribute to seek. */
    get currentTime() {
      return this.#view.time;
    }

    connectedCallback() {
      if (this.#connection || !this.isConnected) return;
      this.#connection = new AbortController();
      adoptProperties(this, properties);
      adoptSheet(this.#connection.signal, this, shadowCss);
      play(this.#connection.signal, this.#view);
    }

    disconnectedCallback() {
      this.#connection?.abort();
      this.#connection = undefined;
    }

    attributeChangedCallback() {
      const time = parseFloat(`${this.getAttribute('time')}`);
      if (!isFinite(time)) return;
      this.#view.time = this.#view.soughtTime = time;
      this.#view.isStale = true;
    }
  }

  const properties = defineProperties(Background.prototype, effect);
  customElements.define(effect.tag, Background);
}
