// What the element draws, against what `scrim render` does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { difference, encodePng, isSame } from '../../support/picture.js';
import { render, scrim } from '../../support/scrim.js';
import { assertNear, change, colorAt, look, source, testBoth, until, useSite } from './site.js';

const site = useSite(['clouds', 'touch', 'picture']);
const STILL = 'paused controls=none';

function writeImage(name, colorOf) {
  const data = Buffer.from(Array.from({ length: 64 * 64 }, (_, i) =>
    [...colorOf(i % 64, i >> 6), 255]).flat());
  fs.writeFileSync(path.join(site.root, name), encodePng({ width: 64, height: 64, data }));
  return path.join(site.root, name);
}

testBoth('clouds is within 40 dB of the renderer, tuned or not', async (t, backend) => {
  const [width, height] = [960, 600];
  const page = await site.show(t, 'clouds', `backend=${backend} time=3 ${STILL}`, {
    css: `#e { width: ${width}px; height: ${height}px; }`,
    viewport: { width, height },
  });
  const canvasWidth = () => page.locator('canvas').evaluate((canvas) => canvas.width);
  const assertMatches = async (settings) => {
    const expected = await render('clouds', width, height, ['--time', '3', ...settings]);
    const { psnr } = difference(await look(page, width, height), expected);
    assert.ok(psnr >= 40, `${psnr} dB`);
  };
  await assertMatches([]);
  assert.ok(await canvasWidth() < width, 'the plan has a coarse grid');

  await change(page, 'e.setAttribute("ink", "#203040")');
  assert.ok(await canvasWidth() < width / 2, 'and one for any colours');
  await assertMatches(['--set', 'ink=#203040']);

  await change(page, 'e.ink = null; e.scale = 2; e.quality = "full"');
  assert.equal(await canvasWidth(), width);
  await assertMatches(['--set', 'scale=2']);
});

test('draws at the planned rate in any colours, and faster at a higher speed', async (t) => {
  const css = '#e { width: 640px; height: 400px; }';
  const page = await site.show(t, 'clouds', 'backend=webgl', { css });
  const planned = await page.evaluate('spy.run(60)');
  assert.ok(planned >= 5 && planned < 60, `${planned} frames a second`);
  await change(page, 'e.setAttribute("ink", "#203040")');
  assert.ok(await page.evaluate('spy.run(60)') <= 30);
  await change(page, 'e.setAttribute("speed", 20)');
  assert.equal(await page.evaluate('spy.run(60)'), 60);
});

testBoth('hears the pointer through content that stays usable', async (t, backend) => {
  const content = '<a href="#clicked" id=link>word</a>';
  const init = 'addEventListener("pointermove", (event) => event.stopPropagation(), true)';
  const page = await site.show(t, 'touch', `backend=${backend}`, { content, init });
  assertNear(await colorAt(page, 60, 40), [128, 128, 0], 1);
  await page.mouse.click(16, 12);
  assert.equal(await page.evaluate('location.hash'), '#clicked');
  assert.equal(await page.evaluate('spy.run(5)'), 5);
  assertNear(await colorAt(page, 60, 40), [64, 191, 0], 1);
  assert.equal(await page.evaluate('spy.run(60), spy.waiting.size'), 0);

  await page.evaluate('link.removeAttribute("href")');
  await page.mouse.dblclick(16, 12);
  assert.equal(await page.evaluate('`${getSelection()}`'), 'word');
});

testBoth('samples the built-in image, or the one that an attribute names', async (t, backend) => {
  const page = await site.show(t, 'picture', `backend=${backend} quality=full ${STILL}`);
  assert.ok(isSame(await look(page), await render(source('picture'), 64, 48)));

  const file = writeImage('given.png', (x, y) => [x * 4, y * 4, (x + y) % 2 * 255]);
  await change(page, 'e.setAttribute("iChannel0", "given.png")');
  await until(page, 'e.dataset.backend');
  const expected = await render(source('picture'), 64, 48, ['--set', `iChannel0=${file}`]);
  assert.ok(isSame(await look(page), expected));

  await change(page, 'e.setAttribute("iChannel0", "missing.png")');
  await until(page, 'e.dataset.state === "failed"');
});

testBoth('index.html runs from disk, with the image it was built with', async (t, backend) => {
  const file = writeImage('built.png', () => [10, 200, 30]);
  const folder = path.join(site.root, 'disk');
  const settings = ['--set', `iChannel0=${file}`];
  await scrim(['build', source('picture'), ...settings, '--target', backend, '-o', folder]);
  const page = await site.browser.newPage({ viewport: { width: 320, height: 480 } });
  t.after(() => page.close());
  await page.goto(pathToFileURL(path.join(folder, 'index.html')).href);
  await page.locator(`[data-backend=${backend}] canvas`).waitFor();
  assert.deepEqual(await colorAt(page), [10, 200, 30]);
});

test('runs on real frames, after the first paint, with no shift and loaded twice', async (t) => {
  const init = () => {
    const original = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      window.startedAt ??= performance.now();
      return original.apply(this, args);
    };
    requestAnimationFrame(() => window.firstFrameAt = performance.now());
    new PerformanceObserver(() => window.spy.errors.push('layout shift'))
      .observe({ type: 'layout-shift', buffered: true });
  };
  const content = '<p>Text</p><script type=module src="clouds/clouds.js?again"></script>';
  const page = await site.show(t, 'clouds', '', { content, init, realClock: true });
  await until(page, 'e.currentTime > 0.1 && spy.draws > 2');
  assert.ok(await page.evaluate('startedAt > firstFrameAt'));
});
