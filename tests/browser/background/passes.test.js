// Each kind of plan, as a page carries it out, against the renderer's picture of every pixel.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { difference } from '../../support/picture.js';
import { render } from '../../support/scrim.js';
import { change, look, source, testBoth, useSite } from './site.js';

// The draws of a frame once anything that is baked has been.
const DRAWS = { sharp: 4, grainy: 2, blocks: 4, still: 1 };
const site = useSite([...Object.keys(DRAWS), 'choices']);

async function assertMatches(page, effect, [width, height], settings) {
  const expected = await render(source(effect), width, height, settings);
  const { psnr, off } = difference(await look(page, width, height), expected);
  assert.ok(psnr >= 45 && off <= 0.001, `${psnr} dB, with ${off} of pixels off`);
}

const show = (t, effect, backend, [width, height]) =>
  site.show(t, effect, `backend=${backend} paused controls=none`, {
    css: `#e { width: ${width}px; height: ${height}px; }`,
    viewport: { width: 640, height: 440 },
  });

for (const [effect, draws] of Object.entries(DRAWS)) {
  testBoth(`the passes of ${effect} draw its picture, also after a resize`, async (t, backend) => {
    const page = await show(t, effect, backend, [402, 380]);
    await change(page, 'e.style.cssText = "width: 611px; height: 398px"');
    await change(page, 'spy.draws = 0; e.setAttribute("time", 12.3)');
    assert.equal(await page.evaluate('spy.draws'), draws);
    await assertMatches(page, effect, [611, 398], ['--time', '12.3']);

    await change(page, 'e.style.cssText = "width: 90px; height: 60px"');
    await assertMatches(page, effect, [90, 60], ['--time', '12.3']);
  });
}

test('switches and logic mean the same in a page\'s WGSL', async (t) => {
  await assertMatches(await show(t, 'choices', 'webgpu', [64, 48]), 'choices', [64, 48], []);
});

testBoth('bakes again when a parameter changes', async (t, backend) => {
  const page = await show(t, 'still', backend, [200, 120]);
  await change(page, 'e.setAttribute("depth", 7)');
  await assertMatches(page, 'still', [200, 120], ['--set', 'depth=7']);
});
