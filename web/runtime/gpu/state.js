// Steps a graph that has state, 60 times to a second of its clock.
/** @import { Backend, DrawPass, Graph, State, Surface, Surfaces, Values } from './types.js' */

const STEPS_A_SECOND = 60;

/**
 * @param {Backend} backend
 * @param {Graph} graph
 * @param {Surfaces} surfaces
 * @param {DrawPass[]} draws one for each pass
 * @returns {State}
 */
export function keepState(backend, graph, surfaces, draws) {
  const { byKey } = surfaces;
  const length = graph.passes.findLastIndex(({ turns }) => turns) + 1;
  const stateKeys = graph.passes.filter(({ turns }) => turns)
    .map(({ target }) => `target ${target}`);
  let taken = 0;
  let wanted = 0;

  surfaces.onResize = (old, surface, key) => {
    if (stateKeys.includes(key)) backend.textures?.copy(old, surface);
  };

  /**
   * A pass cannot draw into what it reads, so each turn draws into a spare and trades places.
   * @param {number} index
   * @param {Values} values
   */
  function takeTurn(index, values) {
    const { target, reads } = graph.passes[index];
    if (!reads.some((read) => read.target === target)) return draws[index](values);
    const spare = surfaces.target(target, values, `spare ${target}`);
    if (!draws[index](values, spare)) return;
    byKey.set(`spare ${target}`, /** @type {Surface} */ (byKey.get(`target ${target}`)));
    byKey.set(`target ${target}`, spare);
  }

  function restart() {
    for (const key of stateKeys) {
      byKey.get(key)?.free();
      byKey.delete(key);
    }
    taken = 0;
  }

  return {
    reach({ values, mostSteps }) {
      const steps = Math.max(Math.round(values.time[0] * STEPS_A_SECOND), 0) + 1;
      if (steps < taken) restart();
      wanted = Math.max(Math.min(steps, taken + mostSteps), 1);
      return (wanted - 1) / STEPS_A_SECOND;
    },

    takeSteps(valuesAt) {
      for (; taken < wanted; taken++) {
        const values = valuesAt(taken / STEPS_A_SECOND);
        for (let index = 0; index < length; index++) {
          const { turns } = graph.passes[index];
          if (!turns) draws[index](values);
          for (let turn = 0; turn < (turns ?? 0); turn++) takeTurn(index, values);
        }
        backend.flush?.();
      }
    },
  };
}
