// The effects that need a page around them, each against what `scrim render` draws.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test, { after } from 'node:test';
import { launch, screenshot, serve } from '../../support/browser.js';
import { difference } from '../../support/picture.js';
import { folder, render, root, scrim } from '../../support/scrim.js';

const [WIDTH, HEIGHT] = [240, 150];
// A simulation has to replay every step. The rest are shown as their clock nears its end.
const TIMES = { picture: 7190, shape: 7190, simulation: 0.05 };

const site = folder();
const file = (name) => path.join(site, name);
const effects = JSON.parse((await scrim(['list', '--json'])).stdout)
  .filter(({ kind }) => kind !== 'background');
const draw = (name, size, output) => scrim(['render', `effects/stand-ins/${name}.frag`,
  '--size', size, '-o', file(output)], { cwd: root });

const [browser, server] = await Promise.all([
  launch(),
  serve(site),
  draw('lake', `${WIDTH}x${HEIGHT}`, 'photo.png'),
  draw('word', '168x76', 'logo.png'),
  scrim(['build', ...effects.map(({ name }) => name), '--quality', 'full', '-o', site]),
]);
after(() => browser.close());

// The logo lies where `scrim render` puts it, which does not paint the logo itself.
const CHILDREN = {
  picture: '<img src="photo.png" alt="">',
  shape: `<img src="logo.png" alt="" data-shape
    style="position: absolute; inset: 37px 36px; opacity: 0">`,
  simulation: '',
};
const STAND_INS = {
  picture: ['--set', `picture=${file('photo.png')}`],
  shape: ['--set', `shape=${file('logo.png')}`],
  simulation: [],
};

fs.writeFileSync(file('page.html'), `<!doctype html>
  <link rel="stylesheet" href="scrim.css"><script defer src="scrim.js"></script>
  <style>body { margin: 0 } body > * { width: ${WIDTH}px; height: ${HEIGHT}px }</style><body>`);
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
page.setDefaultTimeout(120_000);
await page.goto(`${server.url}page.html`);

async function assertShows(name, { time, backend, child, args }) {
  const truth = await render(name, WIDTH, HEIGHT, ['--time', `${time}`, ...args]);
  await page.evaluate((html) => document.body.innerHTML = html, `<scrim-${name} paused
    controls="none" time="${time}" backend="${backend}">${child}</scrim-${name}>`);
  await page.waitForSelector('[data-backend]');

  // The child arrives some frames later.
  let off = 1;
  for (let tries = 0; off > 0.01 && tries < 20; tries++) {
    ({ off } = difference(await screenshot(page, { animations: 'disabled' }), truth));
  }
  assert.ok(off <= 0.01, `${(100 * off).toFixed(1)}% of the pixels differ`);
}

for (const [index, { name, kind }] of effects.entries()) {
  const backend = index % 2 ? 'webgl' : 'webgpu';
  const scene = { time: TIMES[kind], backend, child: CHILDREN[kind], args: STAND_INS[kind] };
  test(`${name} is on ${backend} what scrim renders`, () => assertShows(name, scene));
}

for (const name of ['dither', 'glass', 'halftone']) {
  test(`${name} is a background without a picture`, () =>
    assertShows(name, { time: TIMES.picture, backend: 'webgl', child: '', args: [] }));
}
