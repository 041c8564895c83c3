// A property for each attribute, as scripts and frameworks expect.
/** @import { Effect } from './types.js' */

const FLAGS = ['paused', 'legible', 'notice'];
const SETTINGS = ['time', 'speed', 'theme', 'backend', 'quality', 'controls', 'layout', 'preset'];

/**
 * Returns their names.
 * @param {HTMLElement} prototype
 * @param {Effect} effect
 */
export function defineProperties(prototype, { parameters, images }) {
  const own = [...parameters, ...images.filter(({ file }) => file)]
    .filter(({ isReserved }) => !isReserved).map(({ name }) => name);
  const names = [...FLAGS, ...SETTINGS, ...own];
  for (const name of names) {
    const isFlag = FLAGS.includes(name);
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        // A parameter named `blur` can be set, and `blur()` can still be called.
        if (name in HTMLElement.prototype) return Reflect.get(HTMLElement.prototype, name, this);
        const text = this.getAttribute(name);
        if (isFlag) return name === 'notice' && text ? text : text !== null;
        return text && isFinite(text) ? +text : text;
      },
      set(value) {
        if (value == null || (isFlag && value === false)) this.removeAttribute(name);
        else this.setAttribute(name, isFlag && value === true ? '' : value);
      },
    });
  }
  return names;
}

/**
 * Sets again what was set before the element was defined.
 * @param {Record<string, any>} host
 * @param {string[]} names
 */
export function adoptProperties(host, names) {
  for (const name of names.filter((name) => Object.hasOwn(host, name))) {
    const value = host[name];
    delete host[name];
    host[name] = value;
  }
}
