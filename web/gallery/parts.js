// The gallery's shadow tree. gallery.css styles all of it, through `::part`.

/** @param {HTMLElement} gallery */
export function createParts(gallery) {
  const root = gallery.attachShadow({ mode: 'open' });
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Node} parent
   * @param {Tag} tag
   * @param {string} part
   */
  const add = (parent, tag, part) =>
    parent.appendChild(Object.assign(document.createElement(tag), { part }));

  const stage = add(root, 'div', 'stage');
  const layer = add(stage, 'div', 'layer');
  layer.tabIndex = -1; // After a drag, the arrow keys carry on.
  // The buttons come first, so that Tab reaches them without passing every card.
  const controls = add(stage, 'div', 'controls');
  return {
    stage,
    layer,
    controls,
    previous: add(controls, 'button', 'button previous'),
    count: add(controls, 'output', 'count'),
    next: add(controls, 'button', 'button next'),
    row: add(stage, 'slot', 'row'),
  };
}
