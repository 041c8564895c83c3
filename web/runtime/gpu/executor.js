// Runs a frame graph on either back end, as src/frame/executor.c does on the CPU.
/** @import { Backend, Executor, Frame, Graph, Parts, Pass, Surface, Surfaces } from './types.js' */
/** @import { Values } from './types.js' */
import { evaluate } from './formula.js';

/**
 * @param {Graph} graph
 * @param {Frame} frame
 * @param {boolean} isExact
 * @param {number} [time] in place of the frame's
 */
function findValues(graph, frame, isExact, time) {
  /** @type {Values} */
  const values = {
    ...frame.values,
    ...time !== undefined && { time: [time] },
    'frame coarseness': [frame.coarseness],
    'frame is exact': [Number(isExact)],
    'luminance limit': [frame.limit],
    'color key': frame.key ?? [],
  };
  for (const [name, lanes] of Object.entries(graph.variables)) {
    values[name] = lanes.map((lane) => evaluate(lane, values));
  }
  return values;
}

/**
 * Resolves to the function that draws the pass if it is due: into its target, or into `spare`.
 * @param {Backend} backend
 * @param {Graph} graph
 * @param {Pass} pass
 * @param {Surfaces} surfaces
 */
async function preparePass(backend, graph, pass, surfaces) {
  const { uniforms, floats } = pass[backend.language];
  const format = pass.target ? graph.targets[pass.target].format : undefined;
  const pipeline = await backend.compile(pass, format);
  const block = new Float32Array(floats);
  let drawnBlock = '';

  /**
   * @param {Values} values
   * @param {Surface} [spare]
   */
  return (values, spare) => {
    if (!evaluate(pass.condition ?? 1, values)) return false;
    const sources = pass.reads.map((read) => surfaces.read(read, values));
    const target = pass.target ? spare ?? surfaces.target(pass.target, values) : undefined;
    if (pass.tileCell) values['tile cell'] = pass.tileCell.map((lane) => evaluate(lane, values));
    for (const name in uniforms) block.set(values[name], uniforms[name]);

    if (pass.isCached && target) {
      const isFresh = target.drawnAt && sources.every(({ drawnAt }) => drawnAt < target.drawnAt);
      if (isFresh && drawnBlock === block.join()) return false;
      drawnBlock = block.join();
    }
    const marks = pass.tileCell && sources.at(-1);
    pipeline(block, sources, target, marks ? marks.width * marks.height : 0);
    if (target) surfaces.touch(target);
    return true;
  };
}

/**
 * Joins the parts that a graph needs.
 * @param {Parts} parts
 * @returns {Executor}
 */
export const createExecutor = (parts) => async (signal, canvas, graph, options) => {
  const backend = await parts.open(signal, canvas, options, parts.openTextures);
  const { textures } = backend;
  // A graph without textures never calls on these.
  const surfaces = /** @type {Surfaces} */ (textures
    && parts.keepSurfaces?.(signal, textures, graph));
  const draws = await Promise.all(graph.passes.map((pass) =>
    preparePass(backend, graph, pass, surfaces)));
  const state = parts.keepState?.(backend, graph, surfaces, draws);

  return (frame) => {
    const isExact = frame.isExact || textures?.canDrawFloats === false;
    const valuesAt = (/** @type {number | undefined} */ time) =>
      findValues(graph, frame, isExact, time);
    const time = state?.reach(frame);
    const values = valuesAt(time);
    const [{ width, height }] = graph.targets;

    backend.frame(evaluate(width, values), evaluate(height, values), () => {
      surfaces?.upload(frame.pictures);
      state?.takeSteps(valuesAt);
      graph.passes.forEach((pass, index) => pass.turns || draws[index](values));
    });
    return { frameRate: evaluate(graph.frameRate ?? 0, values), time: time ?? 0 };
  };
};
