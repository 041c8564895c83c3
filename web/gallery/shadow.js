// The gallery's shadow tree. gallery.css styles all of it, through `::part`.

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
  return {
    stage,
    layer,
    controls,
    previous: addPart(controls, 'button', 'button previous'),
    count: addPart(controls, 'output', 'count'),
    next: addPart(controls, 'button', 'button next'),
    row: addPart(stage, 'slot', 'row'),
  };
}
