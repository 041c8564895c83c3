// The CPU renderer against Mesa's llvmpipe, on the same cores: each is a whole process that draws
// 30 frames of 1280x720 from source text.
// Usage: node bench/renderer.bench.js [FOLDER [COUNT [SEED]]]
// With a folder, COUNT of its shaders are drawn at random; without, some built-in effects. A .json
// file is a Shadertoy export with buffers, and its frames are its first 30 steps.
import fs from 'node:fs';
import path from 'node:path';
import { isSame } from '../tests/support/picture.js';
import { shuffled } from '../tests/support/sample.js';
import { program, render, scrim } from '../tests/support/scrim.js';
import { LLVMPIPE, exportCommand, shaderCommand } from './renderer/llvmpipe.js';
import { gainOver, printGains, timed } from './renderer/timing.js';

const [corpus, count = 12, seed = ''] = process.argv.slice(2);
const SIZE = { width: 1280, height: 720 };
const FRAMES = 30;
const KERNELS = ['avx512', 'avx2'];
// Of a shader that would take llvmpipe more processor time than this, both sides draw fewer frames.
const BUDGET_SECONDS = 6;

const scrimCommand = (source, { width, height, time, fps }) => (frames) => [
  program, 'render', source, '--exact', '--size', `${width}x${height}`, '--time', time,
  '--duration', frames / fps, '--fps', fps, '--format', 'rgba', '-o', '/dev/null',
];

/** The times of all the frames. Those that are not drawn count as the ones after the first do. */
async function timeAll(command, variables, frames, first) {
  const drawn = await timed(command(frames), variables);
  if (frames === FRAMES) return drawn;
  first ??= await timed(command(1), variables);
  const all = (key) => first[key] + (drawn[key] - first[key]) * (FRAMES - 1) / (frames - 1);
  return { ...drawn, clock: all('clock'), processor: all('processor') };
}

async function drawsTheSame(source, { width, height, time }, bytes) {
  const picture = await render(source, width, height, ['--exact', '--time', `${time}`]);
  return isSame({ width, height, data: bytes }, picture);
}

async function shuffledSources() {
  const sources = corpus
    ? fs.readdirSync(corpus).filter((name) => /\.(frag|glsl|fs|json)$/.test(name))
    : JSON.parse((await scrim(['list', '--json'])).stdout).map(({ name }) => name);
  return shuffled(sources, seed).map((name) => path.join(corpus ?? '', name));
}

/** For each kernel set that draws the shader, how many times faster it is than llvmpipe. */
async function measure(source) {
  const name = path.basename(source);
  const isExport = source.endsWith('.json');
  const scene = isExport ? { ...SIZE, time: 0, fps: 60 } : { ...SIZE, time: 3, fps: FRAMES };
  const command = await (isExport ? exportCommand : shaderCommand)(source, scene);
  const first = await timed(command(1), LLVMPIPE);
  if (first.status !== 0 || first.processor > BUDGET_SECONDS) {
    console.log(name.padEnd(14), 'llvmpipe refuses it, or takes too long over one frame');
    return [];
  }

  const frames = Math.max(3, Math.min(FRAMES, Math.floor(BUDGET_SECONDS / first.processor)));
  const peer = await timeAll(command, LLVMPIPE, frames, first);
  const isTextured = corpus && /\btex(ture|el)\w*\s*\(/.test(fs.readFileSync(source, 'utf8'));
  const gains = [];
  for (const kernels of peer.status === 0 ? KERNELS : []) {
    const own = await timeAll(scrimCommand(source, scene), { SCRIM_KERNELS: kernels }, frames);
    if (own.status === 0) gains.push({ name, kernels, isTextured, ...gainOver(peer, own) });
  }
  const figures = gains.map(({ kernels, processor }) => `${kernels} ${processor.toFixed(2)}x`);
  if (!gains.length) figures.push('not drawn');
  else if (!await drawsTheSame(source, scene, first.bytes)) figures.push('(other picture)');
  console.log(name.padEnd(14), `llvmpipe ${peer.processor.toFixed(2)} s`, ...figures);
  return gains;
}

const gains = [];
for (const source of (await shuffledSources()).slice(0, Number(count))) {
  gains.push(...await measure(source));
}
printGains(Object.fromEntries(KERNELS.flatMap((kernels) => {
  const own = gains.filter((gain) => gain.kernels === kernels);
  return [[kernels, own], [`${kernels}, textured`, own.filter((gain) => gain.isTextured)]];
})));
