// The studio and the catalogue, used as a person would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import test, { after } from 'node:test';
import { launch, screenshot } from '../../support/browser.js';
import { pixel } from '../../support/picture.js';
import { folder, program, succeed } from '../../support/scrim.js';
import { startServer } from '../../support/server.js';

const browser = await launch();
after(() => browser.close());

const shader = (color) => `uniform vec3 paper; // = #ffffff dark #000000
uniform float level; // = 1 [0, 1]
void mainImage(out vec4 color, vec2 pixel) {
  color = vec4(${color}, 1);
}`;

async function open(t, url, options = {}) {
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

async function openStudio(t, name, text, options) {
  const cwd = folder({ [name]: text });
  const server = await startServer(t, [name], { cwd });
  const page = await open(t, server.url, options);
  // As many editors do: write another file, and move it into place.
  const save = (contents) => {
    fs.writeFileSync(path.join(cwd, 'saving'), contents);
    fs.renameSync(path.join(cwd, 'saving'), path.join(cwd, name));
  };
  return { page, save, cwd, server };
}

/** Waits until a box shows a colour, just below its top edge. */
async function shows(page, color, selector = '#stage') {
  const { x, y, width } = await page.locator(selector).boundingBox();
  const clip = { x: Math.round(x + width - 30), y: Math.round(y + 20), width: 1, height: 1 };
  let seen;
  for (let tries = 0; tries < 600; tries++) {
    seen = pixel(await screenshot(page, { clip }), 0, 0);
    if (color.every((channel, i) => Math.abs(channel - seen[i]) <= 2)) return;
  }
  assert.fail(`${selector} shows ${seen}, not ${color}`);
}

const says = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

async function assertAccessible(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

test('a save keeps the time and the settings, and an error keeps the picture', async (t) => {
  const { page, save, server } = await openStudio(t, 'a.frag', shader('iTime / 40., 0, level'));
  await page.waitForSelector('#draft [data-backend]');
  await page.getByLabel('Time').fill('20');
  await page.getByLabel('level', { exact: true }).fill('0.2');
  await shows(page, [128, 0, 51]);

  save(shader('0, iTime / 40., level'));
  await shows(page, [0, 128, 51]);
  await page.waitForFunction(() => document.querySelector('#draft').children.length === 1);

  save(shader('oops /* <b>bold</b> */'));
  await says(page, '#error', 'a.frag:4');
  assert.match(await page.innerText('#error'), /oops \/\* <b>bold<\/b> \*\//);
  await shows(page, [0, 128, 51]);

  save(shader('level, 0, iTime / 40.'));
  await shows(page, [51, 0, 128]);
  assert.ok(await page.isHidden('#error'));

  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction(() => document.querySelector('#time').valueAsNumber > 20.1);
  await server.stop();
  await says(page, '#error', 'stopped');
});

test('the controls change the picture, its contrast and the lines to copy', async (t) => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page, cwd } = await openStudio(t, 'Ada\'s sky.frag', shader('paper * level'),
    { permissions });
  await says(page, '#contrast', '18.8:1');

  await page.getByRole('button', { name: 'Dark' }).click();
  await shows(page, [0, 0, 0]);
  await page.getByLabel('paper', { exact: true }).fill('#ff0000');
  await shows(page, [255, 0, 0]);
  await says(page, '#contrast.low', '3.9:1');
  await page.getByLabel('legible').check();
  await says(page, '#contrast:not(.low)', '4.5:1');
  assert.ok((await page.innerText('#html')).includes(
    '<scrim-ada-s-sky legible style="--scrim-paper: light-dark(#ffffff, #ff0000)">'));
  await page.getByLabel('legible').uncheck();

  await page.getByRole('button', { name: 'Copy' }).first().click();
  await says(page, 'button', 'Copied');
  const command = await page.evaluate(() => navigator.clipboard.readText());
  await succeed('sh', ['-c', `scrim() { "$0" "$@"; }\n${command}`, program], { cwd });
  const built = fs.readFileSync(path.join(cwd, 'ada-s-sky/ada-s-sky.css'), 'utf8');
  assert.match(built, /#ff0000/);

  await page.getByRole('button', { name: 'Compare' }).click();
  await page.waitForSelector('#tuned [data-backend]');
  await page.waitForSelector('#full [data-backend][quality=full]');
  await shows(page, [255, 0, 0], '#comparison figure:first-child');
  await shows(page, [255, 0, 0], '#comparison figure:last-child');
  await page.waitForSelector('#saving[aria-busy=false]', { state: 'attached' });
  assert.doesNotMatch(await page.innerText('#plan'), /measur/i);
  await assertAccessible(page);

  await page.getByRole('button', { name: 'Reset' }).click();
  await shows(page, [0, 0, 0]);
  assert.doesNotMatch(await page.innerText('#command'), /--set/);
});

test('each kind of parameter has a control', async (t) => {
  const { page } = await openStudio(t, 'kinds.frag', `uniform bool lit;
uniform int steps; // = 1 [0, 5]
uniform vec2 shift; // = 0 0.2
void mainImage(out vec4 color, vec2 pixel) {
  color = vec4(lit, float(steps) / 5., shift.x + shift.y, 1);
}`);
  await shows(page, [0, 51, 51]);
  await page.getByLabel('lit').check();
  await page.getByLabel('steps', { exact: true }).fill('3');
  await page.getByLabel('shift.x, typed').fill('0.6');
  await shows(page, [255, 153, 204]);
  assert.match(await page.innerText('#command'), /lit=1 .*steps=3 .*'shift=0.6 0.2'/s);
});

test('the catalogue fits a phone, and leads to a studio in the same theme', async (t) => {
  const { url } = await startServer(t);
  const page = await open(t, url,
    { viewport: { width: 360, height: 500 }, reducedMotion: 'reduce' });
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  assert.ok(await page.locator('.card').count() >= 16);
  assert.ok(!await overflows());
  await assertAccessible(page);

  await page.getByRole('button', { name: 'Dark' }).click();
  await page.getByRole('link', { name: 'glass', exact: true }).click();
  await page.waitForSelector('#draft [data-backend]');
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  assert.equal(await page.innerText('#command'), 'scrim build glass');
  assert.ok(!await overflows());
});
