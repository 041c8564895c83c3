// Every shader in tests/cases draws the same picture all three ways as it does unchanged.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { drawThreeWays, drawTruth, faults, openPainter } from '../../support/compare.js';
import { root } from '../../support/scrim.js';

const cases = path.join(root, 'tests/cases');
const painter = await openPainter();
after(painter.close);

for (const name of fs.readdirSync(cases).filter((file) => file.endsWith('.frag'))) {
  test(name, async () => {
    const file = path.join(cases, name);
    const truth = await drawTruth(painter, file);
    assert.ok(truth.data.some((byte, i) => byte !== truth.data[i % 4]), 'the truth is one colour');
    assert.deepEqual(faults(truth, await drawThreeWays(painter, file)), {});
  });
}
