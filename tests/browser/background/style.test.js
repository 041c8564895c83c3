// Matching the page: themes, parameters, flat colours and legible text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pixel } from '../../support/picture.js';
import { assertNear, change, colorAt, look, testBoth, until, useSite } from './site.js';

const site = useSite(['paper', 'spectrum', 'ramp', 'glass', 'scales']);
const LIGHT = [0xf6, 0xf3, 0xec];
const DARK = [0x14, 0x13, 0x0f];

function colorsOf(picture) {
  const colors = new Set();
  for (let start = 0; start < picture.data.length; start += 4) {
    colors.add(picture.data.subarray(start, start + 3).join());
  }
  return [...colors].map((color) => color.split(',').map(Number));
}

function luminance(color) {
  const [red, green, blue] = color.map((byte) => byte / 255)
    .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function worstContrast(picture, text) {
  const alpha = text[3] ?? 1;
  const over = (color) => color.map((byte, i) => text[i] * alpha + byte * (1 - alpha));
  const ratios = colorsOf(picture).map((color) =>
    (luminance(color) + 0.05) / (luminance(over(color)) + 0.05));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

testBoth('redraws for a theme switch before the next frame, while paused', async (t, backend) => {
  const css = '.night { color-scheme: dark; } [data-brand] { --scrim-paper: var(--brand, red); }';
  const page = await site.show(t, 'paper', `backend=${backend} paused`, { css });
  const root = 'document.documentElement';
  for (const [statement, expected] of [
    [`${root}.className = 'night'`, DARK],
    ['e.setAttribute("theme", "light")', LIGHT],
    ['e.removeAttribute("theme")', DARK],
    [`${root}.className = ''`, LIGHT],
    [`${root}.dataset.theme = 'dark'`, DARK],
    [`delete ${root}.dataset.theme`, LIGHT],
    ['document.body.dataset.brand = ""', [255, 0, 0]],
    ['delete document.body.dataset.brand', LIGHT],
  ]) {
    const read = 'Promise.resolve().then(() => spy.value("paper", 3))';
    const drawn = await page.evaluate(`${statement}; ${read}`);
    assertNear(drawn.map((lane) => lane * 255), expected, 0.01);
  }

  // The device decides only by way of the text.
  await page.emulateMedia({ colorScheme: 'dark' });
  await change(page, '');
  assert.deepEqual(await colorAt(page), LIGHT);

  // No attribute changes here.
  await page.evaluate('document.styleSheets[2].insertRule(":root { color-scheme: light dark }")');
  await until(page, 'e.dataset.scheme === "dark"');
  assert.deepEqual(await colorAt(page), DARK);
  await page.emulateMedia({ colorScheme: 'light' });
  await until(page, 'e.dataset.scheme === "light"');
  await page.evaluate('document.styleSheets[2].insertRule("body { --scrim-paper: blue }")');
  await until(page, 'spy.value("paper") === 0');
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
});

testBoth('paints any CSS colour exactly as the page does', async (t, backend) => {
  const css = 'body { --brand: #123457; height: 200px; }';
  const page = await site.show(t, 'paper', `backend=${backend}`, { css });
  for (const color of ['oklch(70% 0.1 200)', 'rebeccapurple', 'var(--brand)', 'hsl(30 80% 33%)']) {
    await change(page, `e.setAttribute('paper', document.body.style.background = '${color}')`);
    assert.equal(colorsOf(await look(page, 100, 100)).length, 1, color);
  }
});

test('reads numbers and vectors, and keeps the default for nonsense', async (t) => {
  const css = '#e { --scrim-gain: calc(var(--fifth) * 2); --fifth: 0.2; }';
  const page = await site.show(t, 'paper', 'paper=white', { css });
  assert.deepEqual(await colorAt(page), [102, 102, 102]);
  await change(page, 'e.setAttribute("gain", 0); e.setAttribute("lift", "0.2, 1")');
  assert.deepEqual(await colorAt(page), [51, 255, 0]);
  await change(page, 'for (const name of ["paper", "gain", "lift"]) e.setAttribute(name, "a;}")');
  assert.deepEqual(await colorAt(page), LIGHT);
});

testBoth('dithers a gradient that would band', async (t, backend) => {
  const picture = await look(await site.show(t, 'ramp', `backend=${backend} quality=full`));
  for (const x of [20, 32, 44]) {
    const column = Array.from({ length: 48 }, (_, y) => pixel(picture, x, y)[0]);
    assertNear(column.reduce((sum, value) => sum + value) / 48, 100 + x / 64, 0.1);
  }
});

testBoth('shows the page, not the poster, through a translucent effect', async (t, backend) => {
  const page = await site.show(t, 'glass', `backend=${backend}`);
  assertNear(await colorAt(page), [255, 127, 127], 2);
  assert.deepEqual(await colorAt(page, 60), [255, 255, 255]);
});

const TEXT_COLORS = [
  [255, 255, 255],
  [0, 0, 0],
  [116, 116, 116],
  [119, 119, 119],
  [0, 0, 0, 0.7],
  [255, 255, 255, 0.7],
  [255, 200, 60],
];

async function assertLegible(page) {
  for (const text of TEXT_COLORS) {
    await change(page, `document.body.style.color = 'rgb(${text})'`);
    const contrast = worstContrast(await look(page), text);
    assert.ok(contrast >= 4.5, `${contrast} against ${text}`);
  }
}

testBoth('legible holds every pixel at 4.5:1, and keeps the hues', async (t, backend) => {
  const page = await site.show(t, 'spectrum', `backend=${backend}`);
  await change(page, 'e.setAttribute("legible", "")');
  await until(page, 'e.dataset.backend');
  await assertLegible(page);
  const [red, green, blue] = await colorAt(page, 0, 24);
  assert.ok(red > 100 && green < red / 2 && blue < red / 2);
  await assertLegible(await site.show(t, 'glass', `backend=${backend} legible`));
});

test('legible protects text over a poster', async (t) => {
  for (const effect of ['spectrum', 'paper']) {
    const body = `<scrim-${effect} legible backend=none></scrim-${effect}>`;
    await assertLegible(await site.open(t, body));
  }
});

test('the still follows the nearest marker, then the text, with no script', async (t) => {
  const body = `<scrim-paper></scrim-paper><scrim-paper class=pale></scrim-paper>
    <scrim-paper class=pale theme=light></scrim-paper><scrim-paper theme=dark></scrim-paper>
    <p class=dark><scrim-paper></scrim-paper></p>
    <p class=dark><b data-theme=light><scrim-paper></scrim-paper></b></p>
    <scrim-paper class="pale both"></scrim-paper><scrim-paper class=both></scrim-paper>
    <scrim-paper paper=#0f0></scrim-paper>`;
  const css = `body > *, p * { float: left; width: 7px; height: 7px; margin: 0; }
    .pale { color: #eee; } .both { --scrim-paper: light-dark(red, blue); }`;
  const page = await site.open(t, body, { css, javaScriptEnabled: false });
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const picture = await look(page);
    [LIGHT, DARK, LIGHT, DARK, DARK, LIGHT, [0, 0, 255], [255, 0, 0],
      [0, 255, 0]].forEach((color, index) =>
      assertNear(pixel(picture, index * 7 + 3, 3).slice(0, 3), color, 2));
  }
});

test('follows a heading\'s own colour, unless that lies on a ground of its own', async (t) => {
  const css = 'h1 { color: #fff; font-size: 0; } .card { background: #000; }';
  const page = await site.show(t, 'paper', 'paper="light-dark(red, blue)"',
    { css, content: '<h1>A</h1>' });
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
  await change(page, 'e.firstChild.className = "card"; e.append("")');
  assert.deepEqual(await colorAt(page), [255, 0, 0]);
});

test('never comes back into view in its old theme', async (t) => {
  const page = await site.show(t, 'paper', '');
  await change(page, 'e.style.marginTop = "2000px"');
  await change(page, 'document.body.className = "dark"');
  assert.equal(await page.locator('canvas').isVisible(), false);
  await change(page, 'e.style.marginTop = ""');
  assert.equal(await page.locator('canvas').isVisible(), true);
  assert.deepEqual(await colorAt(page), DARK);
});

test('gives the default or the nearest value for a bad one, and says so once', async (t) => {
  const page = await site.show(t, 'paper', '');
  for (const paper of ['', '0a7868', '123456']) {
    await change(page, `e.paper = '${paper}'`);
    assert.deepEqual(await colorAt(page), LIGHT);
  }
  await change(page, 'e.paper = "#808080"; e.gain = 2');
  await change(page, 'document.body.className = "unrelated"');
  assert.deepEqual(await colorAt(page), [128, 128, 128]);
  const warnings = await page.evaluate('spy.warnings');
  assert.equal(warnings.length, 4);
  assert.match(warnings[1], /<scrim-paper>: paper takes a CSS colour, not 0a7868/);
  assert.match(warnings[3], /gain is held between 0 and 1/);
});

testBoth('lets the page through transparent paper', async (t, backend) => {
  const css = 'body { background: #08f; }';
  const page = await site.show(t, 'paper', `backend=${backend} paper=transparent`, { css });
  assert.deepEqual(await colorAt(page), [0, 136, 255]);
  await change(page, 'e.gain = 0.5');
  assertNear(await colorAt(page), [0, 68, 128], 1);
  await change(page, 'e.theme = "dark"');
  assert.deepEqual(await colorAt(page), [0, 136, 255]);
});

test('takes a preset, under attributes and properties, with a script or none', async (t) => {
  const body = `<scrim-paper preset=sea></scrim-paper>
    <scrim-paper preset=sea theme=dark></scrim-paper>
    <scrim-paper id=e preset=sea paper=red></scrim-paper>`;
  const css = 'body > * { float: left; width: 8px; height: 8px; }';
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open(t, body, { css, javaScriptEnabled });
    if (javaScriptEnabled) await page.locator('[data-backend]').nth(2).waitFor();
    const picture = await look(page);
    assert.deepEqual([4, 12, 20].map((x) => pixel(picture, x, 4).slice(0, 3)),
      [[0, 255, 255], [0, 0, 136], [255, 0, 0]]);
  }
});

test('has a property for each parameter, even one named like a method', async (t) => {
  const init = `addEventListener('readystatechange', () => {
    if (document.readyState === 'interactive') e.blur = 0.2;
  }, true)`;
  const page = await site.show(t, 'paper', 'paper=white', { init });
  assert.deepEqual(await colorAt(page), [204, 204, 204]);
  await change(page, 'e.blur = null; e.blur(); e.gain = 0.4');
  assert.deepEqual(await colorAt(page), [102, 102, 102]);
  assert.deepEqual(await page.evaluate('[e.gain, e.paper, e.paused]'), [0.4, 'white', false]);
});

test('a fallback stylesheet takes the parameters', async (t) => {
  const page = await site.open(t, '<scrim-scales id=e backend=none ink=#00f></scrim-scales>');
  await change(page, 'e.style.setProperty("--scrim-paper", "#00f")');
  for (const color of colorsOf(await look(page))) assertNear(color, [0, 0, 255], 1);
  await change(page, 'e.removeAttribute("ink"); e.style.removeProperty("--scrim-paper")');
  assert.ok(colorsOf(await look(page)).length > 4);
});

testBoth('leaves text on plain paper in print and in forced colours', async (t, backend) => {
  const css = '#e { color: white; }';
  const page = await site.show(t, 'paper', `backend=${backend} theme=dark legible`, { css });
  for (const media of [{ media: 'print' }, { media: 'screen', forcedColors: 'active' }]) {
    await page.emulateMedia(media);
    assert.deepEqual(colorsOf(await look(page)), [[255, 255, 255]]);
    assert.equal(await page.evaluate('getComputedStyle(e).color'), 'rgb(0, 0, 0)');
  }
});
