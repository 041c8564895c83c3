// The pages in which frames are timed: three sizes, each with colours and a scale of its own.
import { digest } from '../../tests/support/sample.js';

const SIZES = {
  phone: { width: 390, height: 844, ratio: 2 },
  hero: { width: 1440, height: 640, ratio: 2 },
  monitor: { width: 1920, height: 1080, ratio: 1 },
};

// The paper, then the other colours in their order.
const PALETTES = [
  ['#ffffff', '#635bff', '#00d4ff', '#ff80b5'],
  ['#0b1020', '#ff5a1f', '#ffd23f', '#1f8fff'],
  ['#faf5ee', '#0f766e', '#e11d48', '#f59e0b'],
  ['#000000', '#1db954', '#ffffff', '#7c3aed'],
  ['#f1f5f9', '#1e3a8a', '#38bdf8', '#fb7185'],
];

const MOST_SCALING = 1.5;

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);

/** From 0 to 1, the same for the same words. */
const luck = (...words) => parseInt(digest(words.join()).slice(0, 8), 16) / 2 ** 32;

function setInPage(parameters, key) {
  const [paper, ...others] = PALETTES[Math.floor(PALETTES.length * luck(key, 'palette'))];
  let colors = 0;
  return Object.fromEntries(parameters.map(({ name, type, value }) => {
    if (type === 'color') {
      const hex = name === 'paper' ? paper : others[colors++ % others.length];
      return [name, [...channels(hex), 1].slice(0, value.length)];
    }
    const scaling = name === 'scale' ? MOST_SCALING ** (2 * luck(key, name) - 1) : 1;
    return [name, value.map((lane) => lane * scaling)];
  }));
}

/** `best` is a large window with the defaults. Otherwise `sizes` names some of the three. */
export function findCases(parameters, options, source) {
  const { best, sizes = Object.keys(SIZES).join(), seed = '' } = options;
  const defaults = Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
  if (best) return [{ name: 'large', width: 1440, height: 900, ratio: 2, values: defaults }];
  return sizes.split(',').map((name) =>
    ({ name, ...SIZES[name], values: setInPage(parameters, [seed, source, name]) }));
}
