import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pixel } from '../support/picture.js';
import { folder, render, tryScrim } from '../support/scrim.js';

const shader = (body) =>
  path.join(folder({ 'a.frag': `void mainImage(out vec4 o, vec2 p) {\n${body}\n}\n` }), 'a.frag');

async function check(file, ...args) {
  const { status, stdout } = await tryScrim(['check', file, '--json', ...args]);
  const report = JSON.parse(stdout);
  assert.equal(status, report.passes ? 0 : 1);
  return report;
}

test('a sound shader passes, and the report says that it is sampled', async () => {
  const { status, stdout } = await tryScrim(['check', shader('o = vec4(.1);'), '--text', 'white']);
  assert.equal(status, 0);
  assert.match(stdout, /ok +contrast +17\.\d\d:1/);
  assert.match(stdout, /Passed\. These results are sampled/);
});

test('a NaN fails, with its line, pixel and time', async () => {
  const file = shader('float x = p.x < 100. ? 0. : 1.;\no = vec4(x / min(x, p.y));');
  const [nan, ...others] = (await check(file)).nan;
  assert.deepEqual([nan.file, nan.line, nan.time, others], [file, 3, 0, []]);
  assert.ok(nan.pixel[0] < 100);
  const { status, stdout } = await tryScrim(['check', file]);
  assert.equal(status, 1);
  assert.match(stdout, /FAIL +NaN +\S+a\.frag:3: zero divided by zero.*\n.*o = vec4.*\n +at pixel \d+,\d+ with --time 0/);
});

test('what scrim repairs is a note, and with --exact a NaN', async () => {
  const file = shader('o = vec4(pow(p.x / iResolution.x - .5, 2.));');
  const repaired = await check(file);
  assert.deepEqual([repaired.passes, repaired.undefined[0].repaired], [true, true]);
  assert.match((await check(file, '--exact')).nan[0].cause, /pow of a negative/);
});

test('flashing fails', async () => {
  const strobe = shader('o = vec4(step(.5, fract(iTime * 5.)), 0, 0, 1);');
  const { passes, flashing } = await check(strobe);
  assert.deepEqual([passes, flashing.general.area, flashing.red.area], [false, 1, 1]);
});

test('the worst contrast is at a pixel that render draws again', async () => {
  const file = shader('o = vec4(.9 - .5 * length(p / iResolution.xy) / sqrt(2.));');
  const { contrast, passes } = await check(file, '--text', '#000');
  assert.deepEqual([passes, contrast.ratio, contrast.background], [false, 3.65, '#666666']);
  const picture = await render(file, ...contrast.size, ['--time', `${contrast.time}`]);
  assert.deepEqual(pixel(picture, ...contrast.pixel), [0x66, 0x66, 0x66, 255]);
});

test('a bad colour or theme is bad usage, and a bad shader is bad input', async () => {
  assert.equal((await tryScrim(['check', 'clouds', '--text', 'blurple'])).status, 2);
  assert.equal((await tryScrim(['check', 'clouds', '--theme', 'dim'])).status, 2);
  const { status, stdout, stderr } = await tryScrim(['check', shader('o = ;'), '--json']);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /a\.frag:2/);
});
