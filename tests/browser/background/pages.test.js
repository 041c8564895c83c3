// The lines to paste, in pages as people write them. Each page in pages/ says what it expects.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { launch, screenshot, serve } from '../../support/browser.js';
import { pixel } from '../../support/picture.js';
import { folder, scrim } from '../../support/scrim.js';
import { assertNear, until } from './site.js';

const root = folder();
await scrim(['build', 'aurora', '--quality', 'full', '-o', root]);
fs.cpSync(new URL('pages', import.meta.url), root, { recursive: true });
const { url } = await serve(root);
const browser = await launch();
after(() => browser.close());

const VISITORS = {
  'live': { state: 'running' },
  'no GPU': { state: 'failed', init: 'HTMLCanvasElement.prototype.getContext = () => null' },
  'slow line': { holdsScript: true },
  'no script': { javaScriptEnabled: false },
};

async function visit(t, name, { state, init, holdsScript, ...options } = VISITORS.live) {
  const page = await browser.newPage({ viewport: { width: 160, height: 240 }, ...options });
  t.after(() => page.close());
  page.fetched = [];
  page.on('request', (request) => page.fetched.push(request.url().slice(url.length)));
  // One frame is enough, and leaves the processor to the test.
  await page.addInitScript(`window.requestAnimationFrame = () => 1; ${init}`);
  if (holdsScript) await page.route('**/*.js', (route) => route.abort());
  await page.goto(`${url}${name}.html`);
  if (state) await page.locator(`[data-state=${state}]`).waitFor({ state: 'attached' });
  page.posters = () => page.fetched.filter((file) => file.endsWith('.webp'));
  return page;
}

const shot = (page) => screenshot(page, { animations: 'disabled' });

/** The median of each channel, which text does not move. */
async function usualColor(page) {
  const { data } = await shot(page);
  return [0, 1, 2].map((channel) => {
    const bytes = data.subarray(0, data.length * 0.7).filter((_, i) => i % 4 === channel).sort();
    return bytes[bytes.length >> 1];
  });
}

for (const [name, colorScheme, isDark] of [
  ['bare', 'dark', false],
  ['own-dark-class', 'light', true],
  ['nested-themes', 'dark', false],
]) {
  test(`${name} is readable on a ${colorScheme} device`, async (t) => {
    for (const [visitor, options] of Object.entries(VISITORS)) {
      const page = await visit(t, name, { ...options, colorScheme });
      const [, green] = await usualColor(page);
      assert.ok(isDark ? green < 100 : green > 170, `${visitor}: ${green}`);
      if (visitor === 'no script') continue;
      const poster = `aurora-${isDark ? 'dark' : 'light'}.webp`;
      assert.deepEqual(page.posters(), visitor === 'no GPU' ? [poster] : [], visitor);
    }
  });
}

test('the ground goes first, alone, in the page\'s theme and colour', async (t) => {
  const page = await visit(t, 'bare', VISITORS['slow line']);
  await page.evaluate(`for (const each of document.getAnimations()) {
      each.pause();
      each.currentTime = 0;
    }
    document.body.style.background = 'blue'`);
  for (const [style, ground] of [
    ['color: black; --scrim-light-paper: #c84', [204, 136, 68]],
    ['color: white; --scrim-dark-paper: #246', [34, 68, 102]],
    ['color: white; --scrim-paper: #f008', [136, 0, 119]],
  ]) {
    await page.$eval('scrim-aurora', (element, text) => element.style = text, style);
    assertNear(pixel(await screenshot(page), 12, 12).slice(0, 3), ground, 1);
  }
});

test('a brand shows from the first paint, with no poster', async (t) => {
  const live = await usualColor(await visit(t, 'brand'));
  assert.ok(live[0] > live[2] + 25, `${live} is not orange`);
  for (const options of Object.values(VISITORS).slice(1)) {
    const page = await visit(t, 'brand', options);
    assertNear(await usualColor(page), live, 25);
    assert.deepEqual(page.posters(), []);
  }
});

test('with no script, a page that sets no colours gets the poster', async (t) => {
  const page = await visit(t, 'bare', VISITORS['no script']);
  await shot(page);
  assert.deepEqual(page.posters(), ['aurora-light.webp']);
});

test('a hero is tall and centred, and the script moves nothing', async (t) => {
  for (const options of [VISITORS.live, VISITORS['slow line']]) {
    const page = await visit(t, 'bare', { ...options, viewport: { width: 600, height: 400 } });
    assert.deepEqual(await page.locator('scrim-aurora').boundingBox(),
      { x: 8, y: 8, width: 584, height: 280 });
    const { x, y, width, height } = await page.locator('h1').boundingBox();
    assertNear([x + width / 2, y + height / 2], [300, 148], 1);
  }
});

test('a hero keeps its text from the edges of a phone', async (t) => {
  const viewport = { width: 320, height: 240 };
  const page = await visit(t, 'bare', { ...VISITORS['no script'], viewport });
  assert.equal((await page.locator('h1').boundingBox()).x, 8 + 24);
});

test('the button in a link pauses, and does not follow it', async (t) => {
  const page = await visit(t, 'inside-link');
  await page.getByRole('button').click();
  await until(page, 'document.querySelector("[data-state=paused]")');
  assert.equal(await page.evaluate('location.hash'), '');
});

for (const name of ['page-with-ground', 'utility-layers']) {
  test(`${name} has the effect behind it all, with a button in reach`, async (t) => {
    for (const options of [VISITORS['slow line'], VISITORS.live]) {
      const page = await visit(t, name, options);
      assert.deepEqual(await page.locator('scrim-aurora').boundingBox(),
        { x: 0, y: 0, width: 160, height: 240 });
      assert.ok((await usualColor(page))[0] < 250);
      if (!options.state) continue;
      await page.mouse.click(132, 212);
      await until(page, 'document.querySelector("[data-state=paused]")');
    }
  });
}

test('bars and badges before it stay on top, and a ground stays beneath', async (t) => {
  const picture = await shot(await visit(t, 'siblings'));
  assert.deepEqual(pixel(picture, 80, 5), [255, 0, 0, 255]);
  assert.deepEqual(pixel(picture, 5, 45), [0, 0, 255, 255]);
  assert.ok(pixel(picture, 80, 150)[0] > 100);
});
