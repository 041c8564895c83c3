// Finding and making the studio's elements.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const currentTheme = () =>
  /** @type {import('./types').Theme} */ (document.documentElement.dataset.theme);

/**
 * A name beside its inputs, of which the second is the field to type in.
 * @param {string} name
 * @param {HTMLElement[]} inputs
 */
export function row(name, inputs) {
  inputs.forEach((input, i) => input.ariaLabel = i ? `${name}, typed` : name);
  const element = make('div', { className: 'row' });
  element.append(make('span', { textContent: name }), ...inputs);
  return element;
}
