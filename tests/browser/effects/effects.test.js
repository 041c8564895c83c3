// What the catalogue promises of every effect.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { faults, openPainter } from '../../support/compare.js';
import { difference } from '../../support/picture.js';
import { render, scrim, tryScrim } from '../../support/scrim.js';

const TEXT = { light: '#1a1a1a', dark: '#f5f5f5' };
const COLORS = ['paper', 'ink', 'accent', 'tint'];
const NUMBERS = ['scale', 'speed', 'amount', 'grain', 'radius'];
const DRAWS_THE_TEXT = ['emboss', 'metal'];
const SHOWS_A_PHOTO = ['ascii', 'lens', 'paper', 'reveal', 'water'];

const effects = JSON.parse((await scrim(['list', '--json'])).stdout);
const painter = await openPainter();
after(() => painter.close());

test('effects share their parameters, each with two colours or a range', () => {
  assert.ok(effects.length >= 36);
  for (const effect of effects) {
    const names = effect.parameters.map(({ name }) => name);
    for (const name of ['paper', 'ink', 'accent', 'scale', 'speed']) {
      assert.ok(names.includes(name), `${effect.name} has no ${name}`);
    }
    for (const { name, type, light, dark, range } of effect.parameters) {
      const fits = type === 'color'
        ? COLORS.includes(name) && light !== dark
        : NUMBERS.includes(name) && range;
      assert.ok(fits, `${effect.name}: ${name}`);
    }
  }
});

/** WCAG's ratio between two colours such as #f6f3ec. */
function contrast(...colors) {
  const [low, high] = colors.map((color) => {
    const [red, green, blue] = color.match(/\w\w/g).map((byte) => parseInt(byte, 16) / 255)
      .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }).sort((a, b) => a - b);
  return high / low;
}

test('each effect has two or three presets, whose colours carry text', () => {
  for (const { name, presets } of effects) {
    assert.ok([2, 3].includes(presets.length), name);
    if (DRAWS_THE_TEXT.includes(name)) continue;
    for (const color of presets.flatMap(({ parameters }) => parameters)) {
      for (const [theme, text] of color.type === 'color' ? Object.entries(TEXT) : []) {
        assert.ok(contrast(color[theme], text) >= 4.5, `${name}: ${color[theme]}`);
      }
    }
  }
});

for (const { name } of effects) {
  const carriesText = ![...DRAWS_THE_TEXT, ...SHOWS_A_PHOTO].includes(name);
  test(`${name} ${carriesText ? 'carries text' : 'passes the check'}`, async () => {
    const asked = Object.entries(TEXT).map(([theme, text]) => ['--text', text, '--theme', theme]);
    const checks = (carriesText ? asked : [[]])
      .map((args) => tryScrim(['check', name, ...args, '--json']));
    for (const { status, stdout } of await Promise.all(checks)) {
      assert.equal(status, 0, stdout);
      assert.deepEqual(JSON.parse(stdout).undefined, []);
    }
  });
}

// The other kinds need a page around them: see kinds.test.js.
for (const { name } of effects.filter(({ kind }) => kind === 'background')) {
  test(`${name} is the same on a GPU as its clock nears its end`, async () => {
    const scene = { width: 256, height: 144, time: 7190 };
    const [{ stdout: glsl }, cpu] = await Promise.all([
      scrim(['translate', name, '--to', 'glsl']),
      render(name, scene.width, scene.height, ['--time', `${scene.time}`]),
    ]);
    assert.deepEqual(faults(cpu, { webgl: await painter.paint('webgl', glsl, scene) }), {});
  });
}

test('clouds drift at their speed, and stay within their colours', async () => {
  const at = (time, ...args) => render('clouds', 96, 54, ['--time', time, ...args]);
  assert.ok(difference(await at('0'), await at('6')).worst > 16);
  assert.equal(difference(await at('6'), await at('3', '--set', 'speed=2')).worst, 0);

  const grays = ['paper=#404040', 'ink=#606060', 'accent=#909090'];
  const { data } = await at('9', ...grays.flatMap((setting) => ['--set', setting]));
  assert.ok(data.every((byte, i) => i % 4 === 3 || (byte >= 0x40 && byte <= 0x90)));
});

test('scales lift around the pointer, and nowhere else', async () => {
  const draw = (...args) => render('scales', 480, 240, ['--set', 'scale=12', ...args]);
  const [rest, touched] = [await draw(), await draw('--pointer', '80,60')];
  const moved = (x, y) => difference(...[rest, touched].map(({ data }) => {
    const start = (y * 480 + x - 10) * 4;
    return { width: 20, height: 1, data: data.subarray(start, start + 80) };
  })).worst;
  assert.ok(moved(80, 60) > 60, 'the disc');
  assert.ok(moved(128, 60) > 20, 'the ring');
  assert.equal(moved(400, 200), 0);
});
