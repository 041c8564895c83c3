// What a frame of passes draws, and how large: the part that both back ends share.
/** @import { Rule, View } from '../runtime/types.js' */
import { STAGES, TILE_CELLS } from './stages.js';

/**
 * Returns the function that starts a frame. It gives the number of vertices that each stage draws,
 * or 0 for one that is skipped. When the canvas or the rule has changed, it first writes the rule
 * into the end of the block, and asks for new layers.
 * @param {View} view
 * @param {boolean} canFollowRules whether the GPU can draw every layer
 * @param {(sizes: number[][]) => void} resize takes the width and height of each stage's target
 */
export function followLayout(view, canFollowRules, resize) {
  const vertices = STAGES.map(() => 0);
  const last = { width: 0, height: 0, revision: 0, rule: view.rule };
  let tileCount = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Rule} [rule]
   */
  function layOut(width, height, rule) {
    const canvas = [width, height];
    const step = rule?.step ?? 0;
    const sizes = {
      baked: canvas,
      coarse: canvas.map((side) => Math.ceil(side / step) + 1),
      marks: canvas.map((side) => Math.ceil(side / step / TILE_CELLS)),
    };
    tileCount = TILE_CELLS && sizes.marks[0] * sizes.marks[1];
    const numbers = [step, rule?.tolerance ?? 0, 1 / sizes.coarse[0], 1 / sizes.coarse[1]];
    view.block.set(numbers, view.block.length - numbers.length);
    resize(STAGES.map(({ layer }) => layer ? (rule ? sizes[layer] : [1, 1]) : canvas));
  }

  return (/** @type {number} */ width, /** @type {number} */ height) => {
    const rule = canFollowRules ? view.rule : undefined;
    const isNew = width !== last.width || height !== last.height || rule !== last.rule;
    if (isNew) layOut(width, height, rule);
    const needsBaking = isNew || view.revision !== last.revision;
    last.width = width;
    last.height = height;
    last.rule = rule;
    last.revision = view.revision;

    for (let index = 0; index < STAGES.length; index++) {
      vertices[index] = rule && (needsBaking || STAGES[index].layer !== 'baked') ? 3 : 0;
    }
    vertices[STAGES.length - 1] = rule ? 6 * tileCount : 3;
    return vertices;
  };
}
