#!/usr/bin/env node
// Compares scrim's three pictures of each .wgsl file in a folder with Chromium's own.
import fs from 'node:fs';
import path from 'node:path';
import { drawThreeWays, faults, openPainter } from '../support/compare.js';
import { tryScrim } from '../support/scrim.js';
import { drawWgslTruth, WGSL_SCENE } from '../support/wgsl.js';

const [corpus, pattern = ''] = process.argv.slice(2);
if (!corpus) {
  console.error('usage: tests/corpus/wgsl.js FOLDER [PATTERN]');
  process.exit(2);
}

const painter = await openPainter();

/** A verdict, and for a wrong shader the faults. */
async function judge(file) {
  const { status, stderr } = await tryScrim(['translate', file, '--to', 'wgsl']);
  if (status === 1 && /not supported/.test(stderr)) return ['refused by name'];
  const truth = await drawWgslTruth(painter, file).catch((error) => error);
  if (/parsing WGSL/.test(truth?.message)) {
    if (status === 1) return ['invalid, and refused'];
    return ['invalid, but accepted', { chromium: truth.message }];
  }
  if (status !== 0) return ['wrong', { translate: stderr }];

  const pictures = await drawThreeWays(painter, file, { scene: WGSL_SCENE, args: ['--exact'] });
  const errors = Object.entries(pictures).filter(([, picture]) => picture instanceof Error);
  if (errors.length > 0) return ['wrong', Object.fromEntries(errors)];
  if (!truth?.data) return ['drawn, but the source needs buffers or does not cover the canvas'];
  const found = faults(truth, pictures);
  if (Object.keys(found).length === 0) return ['right'];
  // Such a hash differs from driver to driver, so only WebGPU can match WebGPU.
  if (/sine hash/.test(stderr) && !found.webgpu) return ['right on WebGPU, with a sine hash'];
  return ['wrong', found];
}

const counts = {};
for (const name of fs.readdirSync(corpus).sort()) {
  if (!name.endsWith('.wgsl') || !new RegExp(pattern).test(name)) continue;
  const [verdict, found = {}] = await judge(path.join(corpus, name));
  counts[verdict] = (counts[verdict] ?? 0) + 1;
  const details = Object.entries(found).map(([way, fault]) => `${way}: ${fault}`.split('\n')[0]);
  console.log([name, verdict, ...details].join('\t'));
}
await painter.close();
console.log(counts);
process.exitCode = counts.wrong ? 1 : 0;
