// Runs the page's own executor on a back end that only writes down its draws, for egl-frames.
import fs from 'node:fs';
import path from 'node:path';
import { hosted } from '../../tests/support/compare.js';
import { createExecutor } from '../../web/runtime/gpu/executor.js';
import { keepSurfaces } from '../../web/runtime/gpu/surfaces.js';
import { findCases } from './cases.js';

// The first is not timed, since it also draws what is baked.
const MOMENTS = [1.1, 7.3, 31.9, 140.7];
const FORMATS = ['bytes', 'halves', 'floats'];

/** A recording holds no state and no images. A page may leave out its `picture`. */
export const canRecord = ({ hasState, images }) =>
  !hasState && images.every(({ name }) => name === 'picture');

/** Resolves to the function that gives a frame's draws, a line each, and its frame rate. */
async function openRecorder(graph) {
  let canvas, draws, surfaces = 0;
  const backend = {
    language: 'glsl',
    textures: {
      largestSide: Infinity,
      upload() {},
      create: (format, width, height) => ({ id: ++surfaces, format, width, height, free() {} }),
    },
    compile: (pass) => (block, sources, target = canvas, tiles = 0) => draws.push([
      graph.passes.indexOf(pass), target.id, FORMATS.indexOf(target.format), target.width,
      target.height, tiles, sources.length,
      ...sources.flatMap(({ id }, index) => [id, Number(pass.reads[index].filter === 'linear')]),
      block.length, ...block,
    ].join(' ')),
    frame(width, height, draw) {
      canvas = { id: 0, format: 'bytes', width, height };
      draw();
    },
  };
  const images = graph.images.map(({ name }) => ({ name })); // None is uploaded, or flipped.
  const draw = await createExecutor({ open: () => backend, keepSurfaces })(
    new AbortController().signal, null, { ...graph, images }, {});
  const pictures = graph.images.map(() => ({ width: 1, height: 1 }));
  return (frame) => {
    draws = [];
    const { frameRate } = draw({ pictures, coarseness: 1, limit: 1, ...frame });
    return { draws, frameRate };
  };
}

const inputs = ([width, height], ratio, time) => ({
  resolution: [width, height],
  time: [time],
  pixel_ratio: [ratio],
  pointer: [width / 2, height / 2],
  iDate: [2000, 0, 1, time],
  dark: [0],
  pointer_presence: [0],
  pointer_velocity: [0, 0],
  scroll_progress: [0.5],
  iMouse: [0, 0, 0, 0],
});

async function recordCase(graph, { name, width, height, ratio, values }) {
  const size = [width * ratio, height * ratio];
  const lines = [];
  let rate;
  for (const isExact of [true, false]) {
    let record;
    for (const time of MOMENTS) {
      // A picture that never moves is drawn only once, so each of its frames starts afresh.
      if (!record || !graph.inputs.includes('time')) record = await openRecorder(graph);
      const { draws, frameRate }
        = record({ isExact, values: { ...inputs(size, ratio, time), ...values } });
      lines.push(`${time} ${draws.length}`, ...draws);
      rate = frameRate;
    }
  }
  return [[name, ...size, ratio, rate, MOMENTS.length].join(' '), ...lines].join('\n');
}

/** Writes a plan's shaders and frames into a new folder. bench/egl/recording.h has the format. */
export async function record(folder, source, { graph, parameters }, options) {
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  fs.mkdirSync(folder, { recursive: true });
  const heading = '#version 300 es\nconst bool is_legible = false, is_keyed = false;\n';
  graph.passes.forEach(({ glsl }, index) => {
    write(`${index}.vert`, heading + glsl.vertex);
    write(`${index}.frag`, heading + glsl.fragment);
  });
  if (!parameters.length) write('unchanged.frag', hosted(fs.readFileSync(source, 'utf8')));

  const cases = [];
  for (const each of findCases(parameters, options, path.basename(source))) {
    cases.push(await recordCase(graph, each));
  }
  write('frames', `${graph.passes.length} ${cases.length}\n${cases.join('\n')}\n`);
}
