// The time in draw calls for a frame and for a second of play, by each shader's plan and without
// one, on this machine's OpenGL ES driver; and how far the two pictures are apart.
// Usage: node bench/frames.bench.js [SOURCE... | FOLDER [--count N]] [--seed N]
//          [--sizes phone,hero,monitor | --best] [--out FOLDER]
// With --out the frames are only recorded, for `egl-frames FOLDER/*` on another machine.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { shuffled } from '../tests/support/sample.js';
import { folder, root, run, succeed } from '../tests/support/scrim.js';
import { canRecord, record } from './frames/record.js';

// The built-in effects that are one pass and take no picture from the page.
const EFFECTS = `aurora bokeh caustics cells clouds contours dither dots glass grain halftone
  horizon mesh metaballs rays ridges scales silk stars threads waves`.split(/\s+/);

const text = { type: 'string' };
const { values: options, positionals } = parseArgs({
  options: { count: text, seed: text, sizes: text, out: text, best: { type: 'boolean' } },
  allowPositionals: true,
});
const sources = (positionals.length ? positionals : EFFECTS).flatMap((name) => {
  if (!fs.existsSync(name) || !fs.statSync(name).isDirectory()) return [name];
  const files = shuffled(fs.readdirSync(name), options.seed);
  return files.slice(0, Number(options.count ?? 50)).map((file) => path.join(name, file));
});

const build = path.join(root, 'build');
await succeed('cmake', ['--build', build, '--target', 'scrim-describe', 'egl-frames']);
const out = options.out ?? folder();
const recorded = [];
for (const source of sources) {
  const name = path.basename(source);
  const { status, stdout } = await run(path.join(build, 'scrim-describe'), [source]);
  const plan = status ? undefined : JSON.parse(stdout);
  console.log(name.padEnd(16), plan?.summary ?? 'refused');
  if (!plan || !canRecord(plan.graph)) continue;
  await record(path.join(out, name), source, plan, options);
  recorded.push(name);
}
if (!options.out) {
  process.exitCode
    = spawnSync(path.join(build, 'egl-frames'), recorded, { cwd: out, stdio: 'inherit' }).status;
}
