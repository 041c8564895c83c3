// What drivers disagree on draws one picture on the CPU, on SwiftShader and on llvmpipe.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { drawThreeWays, openPainter, SCENE } from '../../support/compare.js';
import { difference } from '../../support/picture.js';
import { root, scrim } from '../../support/scrim.js';

const LEAST_PSNR = 40;
const [swiftshader, llvmpipe] = await Promise.all([openPainter(), openPainter('llvmpipe')]);
after(() => Promise.all([swiftshader.close(), llvmpipe.close()]));

async function assertAgree(file, scene) {
  const { cpu, ...drawn } = await drawThreeWays(swiftshader, file, { scene });
  const { stdout } = await scrim(['translate', file, '--to', 'glsl']);
  drawn.llvmpipe = await llvmpipe.paint('webgl', stdout, scene);
  for (const [way, picture] of Object.entries(drawn)) {
    assert.ifError(picture instanceof Error ? picture : null);
    const { psnr } = difference(cpu, picture);
    assert.ok(psnr >= LEAST_PSNR, `${way}: ${psnr} dB`);
  }
}

for (const folder of ['tests/cases/undefined', 'tests/browser/portable/shaders']) {
  for (const name of fs.readdirSync(path.join(root, folder))) {
    test(name, () => assertAgree(path.join(root, folder, name), SCENE));
  }
}

test('hashes far from the origin', () => {
  const file = path.join(root, 'tests/browser/portable/shaders/hashes.frag');
  return assertAgree(file, { ...SCENE, time: 200 });
});
