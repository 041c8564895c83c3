// Both writers' text is valid in Chromium, and draws what scrim's own renderer does.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { drawThreeWays, openPainter } from '../../support/compare.js';
import { difference } from '../../support/picture.js';
import { folder, root } from '../../support/scrim.js';

const painter = await openPainter();
after(() => painter.close());

async function assertAgree(file) {
  const { cpu, ...drawn } = await drawThreeWays(painter, file, { args: ['--exact'] });
  assert.ifError(cpu instanceof Error ? cpu : null);
  for (const [way, picture] of Object.entries(drawn)) {
    assert.ifError(picture instanceof Error ? picture : null);
    assert.equal(difference(cpu, picture).off, 0, way);
  }
}

const generated = (body) => path.join(folder({
  'long.frag': `void mainImage(out vec4 color, vec2 at) { float x = at.x / 128.0; ${body} }`,
}), 'long.frag');

for (const name of ['operations.wgsl', 'operations.frag']) {
  test(name, () => assertAgree(path.join(root, 'tests/browser/write/shaders', name)));
}

test('a very deep expression', () =>
  assertAgree(generated(`color = vec4(${'abs(0.001 - '.repeat(90)}x${')'.repeat(90)});`)));

test('a very long chain of else if', () => {
  const branches = Array.from({ length: 150 }, (_, i) =>
    `if (x < ${(i + 0.3) / 150}) color = vec4(${i % 7}.0 / 7.0);`);
  return assertAgree(generated(branches.join(' else ')));
});
