// A graph's targets and images, each made when first needed and again when its size changes.
/** @import { Formula, Graph, Picture, Surface, Surfaces, Textures } from './types.js' */
import { onAbort } from '../../shared/lifetime.js';
import { evaluate } from './formula.js';

/**
 * @param {AbortSignal} signal
 * @param {Textures} textures
 * @param {Graph} graph
 * @returns {Surfaces}
 */
export function keepSurfaces(signal, textures, graph) {
  const mipmapped = graph.passes.flatMap(({ reads }) => reads)
    .filter(({ filter }) => filter === 'mipmap');
  /** @type {Map<string, Surface>} */
  const surfaces = new Map();
  /** @type {Picture[]} */
  const uploaded = [];
  let draws = 0;
  onAbort(signal, () => surfaces.forEach((surface) => surface.free()));

  /**
   * @param {string} key
   * @param {Parameters<Textures['create']>} shape
   */
  function fit(key, ...shape) {
    const old = surfaces.get(key);
    if (old?.width === shape[1] && old.height === shape[2]) return old;
    const surface = textures.create(...shape);
    if (old) self.onResize?.(old, surface, key);
    old?.free();
    surfaces.set(key, surface);
    return surface;
  }

  /** @type {Surfaces} */
  const self = {
    byKey: surfaces,

    target(index, values, key = `target ${index}`) {
      const side = (/** @type {Formula} */ formula) =>
        Math.min(Math.floor(evaluate(formula, values)) || 1, textures.largestSide);
      const { format, width, height } = graph.targets[index];
      return fit(key, format, Math.max(side(width), 1), Math.max(side(height), 1),
        mipmapped.some(({ target }) => target === index));
    },

    read: ({ target, image }, values) => target
      ? self.target(target, values)
      : /** @type {Surface} */ (surfaces.get(`image ${image}`)),

    touch(surface) {
      surface.drawnAt = ++draws;
    },

    upload: (pictures) => pictures.forEach((picture, index) => {
      if (picture === uploaded[index]) return;
      uploaded[index] = picture;
      const surface = fit(`image ${index}`, picture.floats ? 'distances' : 'bytes', picture.width,
        picture.height, mipmapped.some(({ image }) => image === index));
      const flips = graph.images[index].isBottomUp && !(picture.source instanceof ImageBitmap);
      textures.upload(surface, picture, flips && !picture.floats);
      self.touch(surface);
    }),
  };
  return self;
}
