// The governor, against devices that the test's clock imitates.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { change, testBoth, useSite } from './site.js';

const site = useSite(['stripes', 'costly', 'smooth']);

/**
 * Runs for some seconds on a device that takes `fullMs` to shade every pixel, and returns each
 * width that the canvas took, with the draws of the last second.
 */
const imitate = (page, seconds, fullMs, displayMs = 1000 / 60) => page.evaluate((device) => {
  const { spy, e } = window;
  const canvas = e.shadowRoot.querySelector('canvas');
  const widths = [canvas.width];
  let rate = 0;
  let gap = device.displayMs;
  for (let left = device.seconds * 1000; left > 0 && spy.waiting.size; left -= gap) {
    const draws = spy.run(1, gap);
    const cost = draws * device.fullMs * (canvas.width / 64) ** 2;
    gap = Math.max(1, Math.ceil(cost / device.displayMs)) * device.displayMs;
    if (left <= 1000) rate += draws;
    if (canvas.width !== widths.at(-1)) widths.push(canvas.width);
  }
  return { widths, rate, state: e.dataset.state };
}, { seconds, fullMs, displayMs });

testBoth('lowers resolution, then rate, and recovers', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`);
  const slow = await imitate(page, 2, 100);
  assert.deepEqual(slow.widths, [64, 32]);
  assert.ok(slow.rate >= 29);
  assert.deepEqual(await page.evaluate('spy.value("canvas cell", 2)'), [2, 2]);

  const slower = await imitate(page, 4, 1000);
  assert.equal(slower.widths.at(-1), 16);
  assert.ok(slower.rate > 5 && slower.rate < 14, `${slower.rate} frames a second`);

  assert.equal((await imitate(page, 70, 1, 1000 / 25)).widths.at(-1), 64);
});

testBoth('rests on a still frame when nothing is fast enough', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`);
  assert.equal((await imitate(page, 20, 3000)).state, 'paused');
  assert.equal(await page.evaluate('spy.waiting.size'), 0);
  assert.equal(await page.locator('canvas').evaluate((canvas) => canvas.width), 64, 'it is sharp');
  await page.getByRole('button', { name: 'play' }).dispatchEvent('click');
  assert.equal(await page.evaluate('e.dataset.state'), 'running');
});

test('starts a costly effect coarse, and sharpens it as far as the device allows', async (t) => {
  const quick = await site.show(t, 'costly', 'backend=webgl');
  assert.deepEqual((await imitate(quick, 0.5, 1)).widths, [16, 23, 32, 46, 64]);
  const slow = await site.show(t, 'costly', 'backend=webgl');
  assert.ok(Math.max(...(await imitate(slow, 2, 400)).widths) <= 23);
});

test('leaves a canvas that is already tiny its size', async (t) => {
  const page = await site.show(t, 'smooth', 'backend=webgl', {
    css: '#e { width: 1600px; height: 1440px; }',
  });
  const { widths } = await imitate(page, 10, 1, 60);
  assert.ok(widths.at(-1) >= Math.min(widths[0], 1600 / 16), `${widths}`);
});

test('does not oscillate at the edge of what a device can do', async (t) => {
  const page = await site.show(t, 'stripes', 'backend=webgl');
  const { widths } = await imitate(page, 120, 60, 1000 / 30);
  assert.ok(widths.length <= 8, `${widths}`);
  assert.equal(widths.at(-1), 46);
});

test('takes neither a 30 Hz display nor one long task for slowness', async (t) => {
  const page = await site.show(t, 'stripes', 'backend=webgl');
  await page.evaluate('spy.run(2, 33), spy.run(1, 3000)');
  assert.deepEqual((await imitate(page, 5, 1, 1000 / 30)).widths, [64]);
});

test('leaves quality="full" and paused frames alone', async (t) => {
  const page = await site.show(t, 'stripes', 'backend=webgl quality=full');
  assert.deepEqual((await imitate(page, 10, 500)).widths, [64]);
  await change(page, 'e.removeAttribute("quality")');
  assert.equal((await imitate(page, 3, 500)).widths.at(-1), 16);
  await change(page, 'e.setAttribute("paused", "")');
  assert.equal(await page.locator('canvas').evaluate((canvas) => canvas.width), 64);
});

test('does not blame the GPU for a page that is always busy', async (t) => {
  const page = await site.show(t, 'stripes', 'backend=webgl');
  const { widths, state } = await imitate(page, 40, 1, 200);
  assert.deepEqual([widths, state], [[64], 'running']);
});
