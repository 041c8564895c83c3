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
    const drawn = await page.evaluate(`${statement}; Promise.resolve().then(() => spy.block)`);
    assertNear(drawn.slice(8, 11).map((lane) => lane * 255), expected, 0.01);
  }

  await page.emulateMedia({ colorScheme: 'dark' });
  await until(page, 'spy.block[5] === 1');
  assert.deepEqual(await colorAt(page), DARK);

  // No attribute changes here.
  await page.evaluate('document.styleSheets[2].insertRule("body { color-scheme: light }")');
  await until(page, 'spy.block[5] === 0');
  await page.evaluate('document.styleSheets[2].insertRule("body { --scrim-paper: blue }")');
  await until(page, 'spy.block[8] === 0');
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

test('the poster follows the theme with no script', async (t) => {
  const body = `<scrim-paper></scrim-paper>
    <scrim-paper theme=light></scrim-paper><scrim-paper theme=dark></scrim-paper>
    <scrim-paper id=night></scrim-paper><p class=dark><scrim-paper></scrim-paper></p>`;
  const css = `body > *, p > * { float: left; width: 8px; height: 8px; margin: 0; }
    #night { color-scheme: dark; }`;
  const page = await site.open(t, body, { css, javaScriptEnabled: false });
  for (const [colorScheme, plain] of [['light', LIGHT], ['dark', DARK]]) {
    await page.emulateMedia({ colorScheme });
    const picture = await look(page);
    [plain, LIGHT, DARK, DARK, DARK].forEach((color, index) =>
      assertNear(pixel(picture, index * 8 + 4, 4).slice(0, 3), color, 2));
  }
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
