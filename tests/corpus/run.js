#!/usr/bin/env node
// Runs the three-way comparison on a folder of other people's shaders.
import fs from 'node:fs';
import path from 'node:path';
import { drawOnCpu, drawThreeWays, faults, hosted, openPainter } from '../support/compare.js';
import { decodePng, encodePng, isSame } from '../support/picture.js';
import { digest, shuffled } from '../support/sample.js';
import { folder, root, tryScrim } from '../support/scrim.js';
import { readShaderTest } from './piglit.js';
import { readUsage } from './usage.js';

const USAGE = `usage: tests/corpus/run.js FOLDER [options]
  --count N, --skip N   take N shaders, after the first N, in an order that is random but fixed
  --match PATTERN       only files whose name matches
  --only translate      just translate, with no browser
  --only cpu            just draw on the CPU, with no textures or parameters given
  --only truth          just collect the truths
  --size WxH            default 64x36
  --seconds N           give up on a picture after this long (default 30)
  --out FOLDER          keeps the truths and pictures of faults (default build/corpus)`;

const { options, corpus } = readUsage(USAGE);

const [width, height] = (options.size ?? '64x36').split('x').map(Number);
const SCENE = { width, height, time: 3 };
const out = options.out ?? path.join(root, 'build/corpus');

function sample() {
  const skip = Number(options.skip ?? 0);
  const names = fs.readdirSync(corpus)
    .filter((name) => /\.(frag|glsl|fs|shader_test)$/.test(name))
    .filter((name) => new RegExp(options.match ?? '').test(name));
  return shuffled(names).slice(skip, skip + Number(options.count ?? Infinity));
}

const painters = {};
const painter = (driver) => painters[driver] ??= openPainter(driver, Number(options.seconds ?? 30));

function save(file, contents) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
}

/** The picture that both drivers draw, or the reason that the shader has no single truth. */
async function findTruth(shader) {
  try {
    const truth = await (await painter('swiftshader')).paint('webgl', shader, SCENE);
    const second = await (await painter('llvmpipe')).paint('webgl', shader, SCENE);
    return isSame(truth, second) ? truth : 'drivers disagree';
  } catch (error) {
    return error.isTimeout ? 'too slow for the browser' : 'refused by the browser';
  }
}

async function cachedTruth(file) {
  const shader = hosted(fs.readFileSync(file, 'utf8'));
  const stem = path.join(out, 'truths', digest(JSON.stringify([shader, SCENE])));
  if (fs.existsSync(`${stem}.png`)) return decodePng(fs.readFileSync(`${stem}.png`));
  if (fs.existsSync(`${stem}.txt`)) return fs.readFileSync(`${stem}.txt`, 'utf8');
  const truth = await findTruth(shader);
  if (truth.data) save(`${stem}.png`, encodePng(truth));
  else save(`${stem}.txt`, truth);
  return truth;
}

/** A shader's file and scene, with its truth if it states one; undefined if it does not apply. */
function prepare(name) {
  const file = path.join(corpus, name);
  if (!name.endsWith('.shader_test')) return { file, scene: SCENE };
  const test = readShaderTest(fs.readFileSync(file, 'utf8'));
  const frag = `${name}.frag`;
  return test && { ...test, file: path.join(folder({ [frag]: test.source }), frag) };
}

/** A verdict, and for a wrong shader the faults. */
async function judge({ file, scene, truth }) {
  if (options.only === 'translate') {
    const { status, stderr } = await tryScrim(['translate', file, '--to', 'wgsl']);
    return status === 0 ? ['translated'] : ['wrong', { translate: stderr || status }];
  }
  truth ??= await cachedTruth(file);
  if (!truth.data) return [truth];
  if (options.only === 'truth') return ['has a truth'];

  const pictures = options.only === 'cpu'
    ? { cpu: await drawOnCpu(file, scene).catch((error) => error) }
    : await drawThreeWays(await painter('swiftshader'), file, { scene, keepHashes: true });
  const found = faults(truth, pictures);
  if (Object.keys(found).length === 0) return ['right'];
  for (const [way, picture] of Object.entries({ truth, ...pictures })) {
    const name = `${path.basename(file)}.${way}.png`;
    if (picture.data) save(path.join(out, 'faults', name), encodePng(picture));
  }
  return ['wrong', found];
}

// Left to itself, Playwright would close the browsers and carry on.
process.on('SIGTERM', () => process.exit(1));

const counts = {};
for (const name of sample()) {
  const shader = prepare(name);
  const [verdict, found = {}] = shader ? await judge(shader) : ['does not apply'];
  counts[verdict] = (counts[verdict] ?? 0) + 1;
  const details = Object.entries(found)
    .map(([way, fault]) => `${way}: ${`${fault}`.split('\n')[0].replace(/.*\.frag:/, 'line ')}`);
  console.log([name, verdict, ...details].join('\t'));
}
for (const opened of Object.values(painters)) await (await opened).close();

const { right = 0, wrong = 0 } = counts;
console.log(counts);
const percent = (100 * right / (right + wrong)).toFixed(2);
if (!options.only) console.log(`${percent}% are right all three ways`);
process.exitCode = wrong ? 1 : 0;
