// The CPU renderer against Mesa's llvmpipe, on the same cores: each is a whole process that draws
// 30 frames of 1280x720 from source text.
// Usage: node bench/renderer.bench.js [FOLDER [COUNT [SEED]]]
// With a folder, COUNT of its shaders are drawn at random; without, some built-in effects.
import fs from 'node:fs';
import path from 'node:path';
import { hosted } from '../tests/support/compare.js';
import { uniformValue } from '../tests/support/painter/inputs.js';
import { isSame } from '../tests/support/picture.js';
import { shuffled } from '../tests/support/sample.js';
import { folder, program, render, root, run, scrim, succeed } from '../tests/support/scrim.js';

const [corpus, count = 12, seed = ''] = process.argv.slice(2);
const scene = { width: 1280, height: 720, time: 3 };
const FRAMES = 30;
const KERNELS = ['avx512', 'avx2'];
const LLVMPIPE = {
  __EGL_VENDOR_LIBRARY_FILENAMES: '/usr/share/glvnd/egl_vendor.d/50_mesa.json',
  LIBGL_ALWAYS_SOFTWARE: 'true',
  MESA_SHADER_CACHE_DISABLE: 'true',
};
// A shader that llvmpipe has not finished by then counts as having taken that long.
const MOST_SECONDS = 40;

/** A command's result, with the seconds that it took on the clock and on all cores together. */
async function timed(command, variables) {
  const script = 'TIMEFORMAT="%R %U %S"; time timeout "$@"';
  const env = { ...process.env, LC_ALL: 'C', ...variables };
  const result = await run('bash', ['-c', script, '', `${MOST_SECONDS}`, ...command], { env });
  const [clock, user, system] = result.stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { ...result, clock, processor: user + system };
}

/** llvmpipe gets other people's shaders as they are, and scrim's effects as scrim writes them. */
async function onLlvmpipe(source) {
  const text = corpus
    ? hosted(fs.readFileSync(source, 'utf8'))
    : (await scrim(['translate', source, '--to', 'glsl', '--exact'])).stdout;
  const settings = [...text.matchAll(/^uniform \w+ (\w+); *\/\/ =/gm)]
    .map(([, name]) => `${name}=${uniformValue(name, 4, text, scene)}`);
  const file = path.join(folder({ 'shader.glsl': text }), 'shader.glsl');
  const numbers = [scene.width, scene.height, scene.time, FRAMES].map(String);
  return timed([path.join(root, 'build/egl-draw'), file, ...numbers, ...settings], LLVMPIPE);
}

const onScrim = (source, kernels) => timed([
  program, 'render', source, '--exact', '--size', `${scene.width}x${scene.height}`,
  '--time', `${scene.time}`, '--duration', '1', '--fps', `${FRAMES}`, '--format', 'rgba',
  '-o', '/dev/null',
], { SCRIM_KERNELS: kernels });

async function drawsTheSame(source, peer) {
  const last = ['--exact', '--time', `${scene.time + (FRAMES - 1) / FRAMES}`];
  const picture = await render(source, scene.width, scene.height, last);
  return peer.status === 0 && isSame({ ...scene, data: peer.bytes }, picture);
}

async function shuffledSources() {
  const sources = corpus
    ? fs.readdirSync(corpus).filter((name) => /\.(frag|glsl|fs)$/.test(name))
    : JSON.parse((await scrim(['list', '--json'])).stdout).map(({ name }) => name);
  return shuffled(sources, seed).map((name) => path.join(corpus ?? '', name));
}

/** For each kernel set that draws the shader, how many times faster it is than llvmpipe. */
async function measure(source) {
  const peer = await onLlvmpipe(source);
  const isRefused = peer.status !== 0 && peer.clock < MOST_SECONDS;
  const gains = [];
  for (const kernels of isRefused ? [] : KERNELS) {
    const own = await onScrim(source, kernels);
    if (own.status !== 0 && own.clock < MOST_SECONDS) continue;
    const processor = peer.processor / own.processor;
    gains.push({ kernels, clock: peer.clock / own.clock, processor });
  }
  const name = path.basename(source);
  const figures = gains.map(({ kernels, clock }) => `${kernels} ${clock.toFixed(2)}x`).join('  ');
  const remark = gains.length && await drawsTheSame(source, peer) ? '' : '(other picture)';
  console.log(name.padEnd(14), `llvmpipe ${peer.clock.toFixed(2)} s `, figures || 'refused',
    remark);
  return gains.map((gain) => ({ name, ...gain }));
}

function summarise(gains) {
  const mean = (key) =>
    Math.exp(gains.reduce((sum, gain) => sum + Math.log(gain[key]), 0) / gains.length).toFixed(2);
  const worst = gains.reduce((a, b) => a.clock < b.clock ? a : b);
  return {
    'shaders': gains.length,
    'geometric mean': +mean('clock'),
    'by CPU time': +mean('processor'),
    'worst': `${worst.clock.toFixed(2)} (${worst.name})`,
  };
}

await succeed('cmake', ['--build', path.join(root, 'build'), '--target', 'egl-draw']);
const gains = [];
for (const source of (await shuffledSources()).slice(0, Number(count))) {
  gains.push(...await measure(source));
}
console.log('Times faster than llvmpipe');
console.table(Object.fromEntries(KERNELS
  .map((kernels) => [kernels, gains.filter((gain) => gain.kernels === kernels)])
  .filter(([, own]) => own.length)
  .map(([kernels, own]) => [kernels, summarise(own)])));
