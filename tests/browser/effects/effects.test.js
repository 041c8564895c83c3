// What the catalogue promises of every effect.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { faults, openPainter } from '../../support/compare.js';
import { difference } from '../../support/picture.js';
import { render, scrim, tryScrim } from '../../support/scrim.js';

const TEXT = { light: '#1a1a1a', dark: '#f5f5f5' };
const COLORS = ['paper', 'ink', 'accent', 'tint'];
const NUMBERS = ['scale', 'speed', 'amount', 'grain'];

const effects = JSON.parse((await scrim(['list', '--json'])).stdout);
const painter = await openPainter();
after(() => painter.close());

test('effects share their parameters, each with two colours or a range', () => {
  assert.ok(effects.length >= 16);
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

for (const { name } of effects) {
  test(`${name} carries text, and is the same on a GPU as its clock nears its end`, async () => {
    const checks = Object.entries(TEXT).map(([theme, text]) =>
      tryScrim(['check', name, '--text', text, '--theme', theme, '--json']));

    const scene = { width: 256, height: 144, time: 7190 };
    const { stdout: glsl } = await scrim(['translate', name, '--to', 'glsl']);
    const cpu = await render(name, scene.width, scene.height, ['--time', `${scene.time}`]);
    assert.deepEqual(faults(cpu, { webgl: await painter.paint('webgl', glsl, scene) }), {});

    for (const { status, stdout } of await Promise.all(checks)) {
      assert.equal(status, 0, stdout);
      assert.deepEqual(JSON.parse(stdout).undefined, []);
    }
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
