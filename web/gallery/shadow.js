// The gallery's shadow tree. Its stylesheet styles all of it, through `::part`.

/** @typedef {ReturnType<typeof createParts>} Parts */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Node} parent
 * @param {Tag} tag
 * @param {string} part
 */
export const addPart = (parent, tag, part) =>
  parent.appendChild(Object.assign(document.createElement(tag), { part }));

/** @param {HTMLElement} gallery */
export function createParts(gallery) {
  const stage = addPart(gallery.attachShadow({ mode: 'open' }), 'div', 'stage');
  const layer = addPart(stage, 'div', 'layer');
  layer.tabIndex = -1; // After a drag, the arrow keys carry on.
  // The buttons come first, so that Tab reaches them without passing every card.
  const controls = addPart(stage, 'div', 'controls');
  const dialog = addPart(stage, 'dialog', 'lightbox');
  return {
    stage,
    layer,
    controls,
    dialog,
    previous: addPart(controls, 'button', 'button previous'),
    count: addPart(controls, 'output', 'count'),
    next: addPart(controls, 'button', 'button next'),
    pause: addPart(controls, 'button', 'button pause'),
    close: addPart(dialog, 'button', 'button close'),
    zoom: addPart(dialog, 'button', 'button zoom'),
    slides: addPart(dialog, 'div', 'slides'),
    caption: addPart(dialog, 'output', 'caption'),
    row: addPart(stage, 'slot', 'row'),
  };
}
