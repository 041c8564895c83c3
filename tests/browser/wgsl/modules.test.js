// The modules in tests/wgsl/ check themselves. Chromium must find them green too, as they stand.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { drawThreeWays, faults, openPainter } from '../../support/compare.js';
import { pixel } from '../../support/picture.js';
import { root } from '../../support/scrim.js';
import { drawWgslTruth, WGSL_SCENE } from '../../support/wgsl.js';

const modules = path.join(root, 'tests/wgsl');
const scene = { ...WGSL_SCENE, width: 16, height: 8 };
const painter = await openPainter();
after(painter.close);

for (const name of fs.readdirSync(modules)) {
  test(`${name} is green, unchanged and all three ways`, async () => {
    const file = path.join(modules, name);
    const truth = await drawWgslTruth(painter, file, scene);
    assert.deepEqual(pixel(truth, 5, 2), [0, 255, 0, 255]);
    assert.deepEqual(faults(truth, await drawThreeWays(painter, file, { scene })), {});
  });
}
