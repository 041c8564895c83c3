// Real compilers accept what the writers make of random programs, and draw scrim's own picture.
// SCRIM_SEEDS and SCRIM_FIRST_SEED ask for a longer run.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { drawThreeWays, faults, openPainter } from '../../support/compare.js';
import { folder, root, succeed } from '../../support/scrim.js';

const scene = { width: 8, height: 8, time: 0 };
const first = Number(process.env.SCRIM_FIRST_SEED ?? 1);
const end = first + Number(process.env.SCRIM_SEEDS ?? 4);

const build = path.join(root, 'build');
await succeed('cmake', ['--build', build, '--target', 'scrim-random']);
const generate = async (seed, language) =>
  (await succeed(path.join(build, 'scrim-random'), [`${seed}`, language])).stdout;

const painter = await openPainter();
after(painter.close);

for (let seed = first; seed < end; seed++) {
  test(`random shader ${seed}`, async () => {
    const file = path.join(folder({ 'random.wgsl': await generate(seed, 'wgsl') }), 'random.wgsl');
    const { cpu, ...translated } = await drawThreeWays(painter, file, { scene, args: ['--exact'] });
    const direct = await painter.paint('webgl', await generate(seed, 'glsl'), scene);
    assert.deepEqual(faults(cpu, { ...translated, direct }), {});
  });
}
