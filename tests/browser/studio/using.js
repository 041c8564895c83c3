// A browser for the studio's tests, and ways to look at it.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after } from 'node:test';
import { launch, screenshot } from '../../support/browser.js';
import { pixel } from '../../support/picture.js';

const browser = await launch();
after(() => browser.close());

export const shader = (color) => `uniform vec3 paper; // = #ffffff dark #000000
uniform float level; // = 1 [0, 1]
void mainImage(out vec4 color, vec2 pixel) {
  color = vec4(${color}, 1);
}`;

export async function open(t, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 400 }, ...options });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until a box shows a colour, just below its top edge. */
export async function shows(page, color, selector = '#stage') {
  const { x, y, width } = await page.locator(selector).boundingBox();
  const clip = { x: Math.round(x + width - 30), y: Math.round(y + 20), width: 1, height: 1 };
  let seen;
  for (let tries = 0; tries < 600; tries++) {
    seen = pixel(await screenshot(page, { clip }), 0, 0);
    if (color.every((channel, i) => Math.abs(channel - seen[i]) <= 2)) return;
  }
  assert.fail(`${selector} shows ${seen}, not ${color}`);
}

export const says = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

export async function assertAccessible(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}
