// Stylesheets of the shadow tree. Each belongs to one document, and lasts until the element moves.
import { onAbort } from '../shared/lifetime.js';
import { windowOf } from '../shared/window.js';

/**
 * Styles the element's shadow tree. Unlike a style element, this passes a strict CSP.
 * @param {AbortSignal} signal
 * @param {Element} host
 * @param {string} css
 */
export function adoptSheet(signal, host, css) {
  const root = /** @type {ShadowRoot} */ (host.shadowRoot);
  const sheet = new (windowOf(host).CSSStyleSheet)();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  onAbort(signal, () => root.adoptedStyleSheets = []);
  return sheet;
}
