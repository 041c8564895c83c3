// The canvas's pixels against the screen's.
import assert from 'node:assert/strict';
import { pixel } from '../../support/picture.js';
import { change, look, testBoth, until, useSite } from './site.js';

// Only a real scale factor snaps edges to the screen's pixels; an emulated one does not.
const site = useSite(['stripes'], { args: ['--force-device-scale-factor=1.25'] });
const canvasSize = (page) =>
  page.locator('canvas').evaluate(({ width, height }) => [width, height]);

testBoth('has exactly the screen\'s pixels at a fractional ratio', async (t, backend) => {
  const css = '#e { margin: 0.3px; width: 65.1px; height: 49.1px; }';
  const attributes = `backend=${backend} controls=none`;
  const page = await site.show(t, 'stripes', attributes, { css, viewport: null });
  assert.deepEqual(await canvasSize(page), [82, 62]);
  const picture = await look(page);
  for (let x = 0; x < picture.width; x++) assert.equal(pixel(picture, x, 9)[0], x % 2 * 255);
});

testBoth('caps the ratio, and survives resizing to any size', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend} paused`, { deviceScaleFactor: 3 });
  assert.deepEqual(await canvasSize(page), [128, 96]);

  // An observer made later is called later, still before the paint.
  assert.deepEqual(await page.evaluate(`new Promise((resolve) => {
    const before = spy.draws;
    e.style.width = '100px';
    new ResizeObserver(() => resolve([spy.draws - before,
      e.shadowRoot.querySelector('canvas').width])).observe(e);
  })`), [1, 200]);

  const draws = await page.evaluate('spy.draws');
  await change(page, 'e.style.height = "auto"');
  assert.deepEqual(await page.evaluate('[e.offsetHeight, spy.draws]'), [0, draws]);

  await change(page, 'e.style.height = "1000000px"');
  await until(page, 'e.shadowRoot.querySelector("canvas").height === 4096');
  await change(page, 'e.style.width = "1px"');
  assert.deepEqual(await page.evaluate('[spy.events, e.dataset.backend]'), [[], backend]);
});
