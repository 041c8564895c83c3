// The studio and the catalogue, used as a person would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { serve } from '../../support/browser.js';
import { folder, program, scrim, succeed } from '../../support/scrim.js';
import { startServer } from '../../support/server.js';
import { assertAccessible, open, says, shader, shows } from './using.js';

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
    'legible style="--scrim-paper: light-dark(#ffffff, #ff0000); color: #ffffff">'));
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

test('the copied HTML gives what the studio showed, and a reload keeps it', async (t) => {
  const { page, cwd } = await openStudio(t, 'sky.frag', shader('paper * level'));
  await page.getByRole('button', { name: 'Dark' }).click();
  for (const [typed, color] of [['00f', [0, 0, 255]], ['teal', [0, 128, 128]],
    ['hsl(0 100% 20%)', [102, 0, 0]]]) {
    await page.getByLabel('paper, typed').fill(typed);
    await shows(page, color);
  }
  await page.getByLabel('Sample text').fill('Fish & <chips>\nDaily');
  await page.getByLabel('Time').fill('7');
  await page.waitForURL(/time=7/);
  const html = await page.innerText('#html');

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await shows(page, [102, 0, 0]);
  await says(page, '#seconds', '7.0');
  assert.equal(await page.innerText('#html'), html);

  await scrim(['build', 'sky.frag'], { cwd });
  fs.writeFileSync(path.join(cwd, 'index.html'), `<!doctype html>${html}`);
  await page.goto((await serve(cwd)).url);
  await page.waitForSelector('[data-backend]');
  await shows(page, [102, 0, 0], 'scrim-sky');
  assert.ok((await page.locator('scrim-sky').boundingBox()).height > 250);
  assert.equal(await page.innerText('h1'), 'Fish & <chips>');
  assert.equal(await page.$eval('h1', (h1) => getComputedStyle(h1).color), 'rgb(255, 255, 255)');
});

test('an address cannot put anything but values into the lines to copy', async (t) => {
  const { page, server } = await openStudio(t, 'a.frag', shader('paper * level'));
  await page.goto(`${server.url}?#set=level=1"><script>&set=paper=%2300ff00&light-text=red"`);
  await shows(page, [0, 255, 0]);
  assert.match(await page.innerText('#html'), /layout="hero" style="--scrim-paper: #00ff00">/);
});

test('compare shows one moment, after a pause or a scrub', async (t) => {
  const { page } = await openStudio(t, 'a.frag', shader('fract(iTime), 0, 0'));
  await page.getByRole('button', { name: 'Compare' }).click();
  await page.waitForFunction(() =>
    document.querySelectorAll('#comparison [data-state=running]').length === 2);
  await page.getByRole('button', { name: 'Pause' }).click();
  const [tuned, full] = await page.$$eval('#comparison .pane > *',
    (pictures) => pictures.map(({ currentTime }) => currentTime));
  assert.equal(tuned, full);
  await page.getByLabel('Time').fill('3.4');
  await shows(page, [102, 0, 0], '#comparison figure:first-child');
  await shows(page, [102, 0, 0], '#comparison figure:last-child');
});

test('an endless loop is an error, and leaves no stale figure', async (t) => {
  const { page, save } = await openStudio(t, 'a.frag', shader('vec3(step(100., iTime))'));
  await says(page, '#contrast', ':1');
  await page.getByRole('button', { name: 'Dark' }).click();
  await says(page, '#contrast-note', /1\.0:1, at \d{3}/);
  await page.getByRole('button', { name: 'Show that moment' }).click();
  await shows(page, [255, 255, 255]);
  await page.waitForFunction(() => document.querySelector('#time').valueAsNumber >= 100);

  save(`void mainImage(out vec4 color, vec2 pixel) {
    while (iTime > 5.) color += sin(color + pixel.x);
  }`);
  await says(page, '#error', /a\.frag:2.*endless/s);
  assert.equal(await page.innerText('#contrast'), '');
});

test('a flashing shader is paused with a warning, which stays in view on a phone', async (t) => {
  const { page } = await openStudio(t, 'a.frag', shader('vec3(step(.5, fract(iTime * 10.)))'),
    { viewport: { width: 360, height: 500 } });
  await says(page, '#flashing', 'flashes');
  await page.waitForSelector('#draft [paused]');
  await page.locator('#html').scrollIntoViewIfNeeded();
  assert.ok((await page.locator('#stage').boundingBox()).y >= 0);
});

test('an open tab follows a server that restarts on another source', async (t) => {
  const { page, cwd, server } = await openStudio(t, 'a.frag', shader('paper * level'));
  await page.getByLabel('level', { exact: true }).fill('0.2');
  await says(page, '#command', 'level=0.2');
  await server.stop();
  fs.writeFileSync(path.join(cwd, 'b.frag'), shader('0, level, 0'));
  await startServer(t, ['b.frag', '--port', new URL(server.url).port], { cwd });
  await says(page, '#command', /^scrim build b\.frag$/);
  await shows(page, [0, 255, 0]);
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
