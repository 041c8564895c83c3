#!/usr/bin/env node
// Holds other people's Shadertoy exports to a plain player, and sweeps those and ISF files.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodePng, difference, encodePng, isSame } from '../support/picture.js';
import { digest, shuffled } from '../support/sample.js';
import { folder, root, tryScrim } from '../support/scrim.js';
import { closeBrowsers, drawOnCpu, drawOnGpu, drawPlainly, timeFrames } from './player/ways.js';
import { readUsage } from './usage.js';

const USAGE = `usage: tests/corpus/exports.js FOLDER|FILE.jsonl[.gz] [options]
Needs \`ninja -C build scrim scrim-describe\`. By default, compares the 13th step of those exports
that use only buffers.
  --count N, --skip N   take N shaders, after the first N, in an order that is random but fixed
  --match PATTERN       only shaders whose name matches
  --only cpu            compare on the CPU alone
  --only draw           just draw the second step on the CPU, for any shader
  --only build          build as well
  --only time           processor time for a frame on WebGL 2, against the plain player
  --size WxH            default 64x36
  --seconds N           give up on a picture after this long (default 60)
  --out FOLDER          keeps the truths and pictures of faults (default build/corpus)`;

const { options, corpus } = readUsage(USAGE);

const size = options.size ?? '64x36';
const [width, height] = size.split('x').map(Number);
const SCENE = { width, height, steps: 13, seconds: Number(options.seconds ?? 60) };
const out = options.out ?? path.join(root, 'build/corpus');
const isSweep = ['draw', 'build'].includes(options.only);

/** From each shader's name to its file, and to its JSON if it is an export. */
function readCorpus() {
  const unwrap = (json) => json.Shader ?? json[0] ?? json;
  if (fs.statSync(corpus).isDirectory()) {
    const names = fs.readdirSync(corpus).filter((name) => /\.(json|fs)$/.test(name));
    return new Map(names.map((name) => {
      const file = path.join(corpus, name);
      const json = name.endsWith('.json') && unwrap(JSON.parse(fs.readFileSync(file)));
      return [name, { file, json }];
    }));
  }
  const bytes = fs.readFileSync(corpus);
  const lines = `${corpus.endsWith('.gz') ? gunzipSync(bytes) : bytes}`.trim().split('\n');
  return new Map(lines.map((line) => unwrap(JSON.parse(line)))
    .map((json) => [json.info.id, { json }]));
}

function usesOnlyBuffers({ renderpass = [] }) {
  return renderpass.some(({ type }) => type === 'buffer')
    && renderpass.every(({ type, inputs }) =>
      type !== 'cubemap' && inputs.every((input) => (input.type ?? input.ctype) === 'buffer'));
}

function save(file, contents) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
}

/** The picture that both drivers draw, or the reason that the shader has no single truth. */
async function findTruth(json) {
  const stem = path.join(out, 'truths', digest(JSON.stringify([json, width, height])));
  if (fs.existsSync(`${stem}.png`)) return decodePng(fs.readFileSync(`${stem}.png`));
  if (fs.existsSync(`${stem}.txt`)) return fs.readFileSync(`${stem}.txt`, 'utf8');
  const truth = await drawPlainly('swiftshader', json, SCENE)
    .then(async (first) =>
      isSame(first, await drawPlainly('llvmpipe', json, SCENE)) ? first : 'drivers disagree')
    .catch((error) => /too slow/.test(error) ? 'too slow for the browser' : 'refused by the browser');
  save(`${stem}.${truth.data ? 'png' : 'txt'}`, truth.data ? encodePng(truth) : truth);
  return truth;
}

async function compare(name, file, json) {
  const truth = await findTruth(json);
  if (!truth.data) return [truth];
  const faults = [];
  for (const way of options.only === 'cpu' ? ['cpu'] : ['cpu', 'webgl', 'webgpu']) {
    const drawing = way === 'cpu' ? drawOnCpu(file, SCENE) : drawOnGpu(way, file, SCENE);
    const picture = await drawing.catch((error) => error);
    if (picture.data && isSame(truth, picture)) continue;
    const off = picture.data && `${(100 * difference(truth, picture).off).toFixed(1)}% off`;
    faults.push(`${way}: ${off ?? picture.message.trim().split('\n').at(-1)}`);
    for (const [kind, each] of [['truth', truth], [way, picture]]) {
      if (each.data) save(path.join(out, 'faults', `${name}.${kind}.png`), encodePng(each));
    }
  }
  return [faults.length ? 'wrong' : 'right', ...faults];
}

async function sweep(file) {
  const commands = [
    ['render', file, '--size', size, '--time', '0.02', '-o', `${folder()}/a.png`],
    ...options.only === 'build' ? [['build', file, '-o', folder()]] : [],
  ];
  for (const command of commands) {
    const { status, stderr } = await tryScrim(command, { timeout: SCENE.seconds * 1000 });
    const cause = stderr.split('\n').find((line) => !line.includes('note:'));
    if (status !== 0) return [status === 1 ? 'refused' : 'wrong', command[0], status, cause];
  }
  return ['right'];
}

const timings = [];

async function time(file, json) {
  const times = await timeFrames(file, json, SCENE).catch(() => null);
  if (!times) return ['not timed'];
  timings.push(times);
  return ['timed', ...Object.entries(times).map(([way, ms]) => `${way} ${ms.toFixed(1)} ms`)];
}

// Left to itself, Playwright would close the browsers and carry on.
process.on('SIGTERM', () => process.exit(1));

const shaders = readCorpus();
const skip = Number(options.skip ?? 0);
const names = shuffled([...shaders.keys()])
  .filter((name) => new RegExp(options.match ?? '').test(name))
  .filter((name) => isSweep || usesOnlyBuffers(shaders.get(name).json));
const counts = {};
for (const name of names.slice(skip, skip + Number(options.count ?? Infinity))) {
  const { json, file = `${folder({ [`${name}.json`]: JSON.stringify(json) })}/${name}.json` }
    = shaders.get(name);
  const [verdict, ...details] = isSweep
    ? await sweep(file)
    : await (options.only === 'time' ? time(file, json) : compare(name, file, json));
  counts[verdict] = (counts[verdict] ?? 0) + 1;
  console.log([name, verdict, ...details].join('\t'));
}
await closeBrowsers();
console.log(counts, `of ${names.length} that apply`);
if (timings.length) {
  const ratios = timings.map(({ webgl, plain }) => webgl / plain).sort((a, b) => a - b);
  console.log(`${ratios[ratios.length >> 1].toFixed(2)} of the plain player's time, at the median`);
}
process.exitCode = counts.wrong ? 1 : 0;
