import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pixel } from '../support/picture.js';
import { folder, render, tryScrim } from '../support/scrim.js';

const shader = (body) =>
  path.join(folder({ 'a.frag': `void mainImage(out vec4 o, vec2 p) {\n${body}\n}\n` }), 'a.frag');

const hidden = (name) => path.join(import.meta.dirname, '../unit/rare/shaders', `${name}.frag`);

// The pixel of a finding, drawn with the options that it gives.
async function redraw(file, { pixel: at, size, time, theme, pointer, inputs, parameters }) {
  const each = (option, values) =>
    Object.entries(values).flatMap(([name, value]) => [option, `${name}=${value}`]);
  const args = ['--time', `${time}`, '--theme', theme, ...each('--input', inputs)];
  args.push(...each('--set', parameters), ...(pointer ? ['--pointer', `${pointer}`] : []));
  return pixel(await render(file, ...size, args), ...at);
}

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

const HIDDEN = ['day_and_night', 'beacon', 'by_corner', 'by_ratio', 'by_scroll', 'by_parameter'];
for (const name of HIDDEN) {
  test(`white text fails on ${name}, at a pixel that render draws again`, async () => {
    const { contrast } = await check(hidden(name), '--text', 'white');
    assert.ok(contrast.ratio < 2, `${contrast.ratio}`);
    const drawn = await redraw(hidden(name), contrast);
    assert.equal(`#${Buffer.from(drawn.slice(0, 3)).toString('hex')}`, contrast.background);
  });
}

test('a parameter that is set brings nothing on', async () => {
  assert.ok((await check(hidden('by_parameter'), '--text', 'white', '--set', 'mood=0.2')).passes);
});

test('a strobe under a press is counted, and starts paused', async () => {
  const { flashing } = await check(hidden('strobe_on_click'));
  assert.equal(flashing.general.flashes, 10);
  assert.ok(flashing.general.inputs.iMouse[2] > 0);
  const { stderr } = await tryScrim(['build', hidden('strobe_on_click'), '-o', folder({})]);
  assert.match(stderr, /flashes, so it starts paused/);
});

test('a strobe that a parameter scales from zero is found', async () => {
  const file = path.join(folder({ 'a.frag': `uniform float panic; // = 0 [0, 1]
    void mainImage(out vec4 o, vec2 p) { o = vec4(.5 + panic * sin(iTime * 50.)); }` }), 'a.frag');
  assert.ok((await check(file)).flashing.general.parameters.panic[0] > 0);
});

test('a picture that is flat for want of values fails, and build names them', async () => {
  const file = hidden('unset_uniforms');
  const { passes, flat, unset } = await check(file);
  assert.deepEqual([passes, flat, unset], [false, true, ['uTint', 'uStrength']]);
  const { stderr } = await tryScrim(['build', file, '-o', folder({})]);
  assert.match(stderr, /unset_uniforms\.frag:2: note: uTint and uStrength have no default.*\/\/ = .*--set/);
  const given = await check(file, '--set', 'uTint=#3a7bd5', '--set', 'uStrength=1');
  assert.deepEqual([given.passes, given.flat, given.unset], [true, false, []]);
});

test('check and build name a texture that falls back to noise', async () => {
  const file = shader('o = texture(iChannel0, p / 999.);');
  for (const args of [['check', file], ['build', file, '-o', folder({})]])
    assert.match((await tryScrim(args)).stderr, /iChannel0 .*noise.*--set iChannel0=/);
});

// A picture that shows a buffer, whose own body starts on line 4.
const buffered = (body) => path.join(folder({
  'a.frag': `uniform sampler2D b; // = b.frag
    void mainImage(out vec4 o, vec2 p) { o = vec4(texture(b, p / iResolution.xy).rgb, 1); }`,
  'b.frag': `uniform sampler2D last; // = self\nvoid mainImage(out vec4 o, vec2 p) {
    vec4 was = texture(last, p / iResolution.xy);\n${body}\n}`,
}), 'a.frag');

test('what builds up in a buffer is seen', async () => {
  const { contrast, passes } = await check(buffered('o = was + .01;'), '--text', 'white');
  assert.deepEqual([passes, contrast.ratio], [false, 1]);
  assert.ok(contrast.time > 1.6);
});

test('flashes that come from state are counted', async () => {
  const file = buffered('float n = mod(was.a + 1., 6.); o = vec4(vec3(step(2.5, n)), n);');
  const { flashing } = await check(file);
  assert.equal(flashing.general.flashes, 10);
});

test('a NaN in a buffer is traced to its step and line, and each pass has a cost', async () => {
  const file = buffered('float n = was.a + 1.;\no = vec4(was.rgb + sqrt(30.5 - n) / 999., n);');
  const { nan: [nan, ...others], cost } = await check(file);
  assert.deepEqual([path.basename(nan.file), nan.line, nan.time, others], ['b.frag', 5, 0.5, []]);
  assert.match(nan.cause, /sqrt/);
  const costly = new Set(cost.lines.map((line) => path.basename(line.file)));
  assert.deepEqual(costly, new Set(['a.frag', 'b.frag']));
});

test('a rare thing in a layer is found', async () => {
  const file = shader('o = texture(iChannel0, p / iResolution.xy);');
  const layer = `iChannel0=${hidden('sliver')}`;
  const { contrast } = await check(file, '--text', 'white', '--set', layer);
  assert.ok(contrast.ratio < 2 && contrast.time >= 300 && contrast.time <= 300.3);
});

test('render refuses an input that it does not know', async () => {
  const command = ['render', 'clouds', '-o', '-', '--format', 'png', '--input'];
  for (const input of ['ratio=2', 'pixel_ratio', 'iMouse=1,2', 'pixel_ratio=two'])
    assert.equal((await tryScrim([...command, input])).status, 2);
});

test('a bad colour or theme is bad usage, and a bad shader is bad input', async () => {
  assert.equal((await tryScrim(['check', 'clouds', '--text', 'blurple'])).status, 2);
  assert.equal((await tryScrim(['check', 'clouds', '--theme', 'dim'])).status, 2);
  const { status, stdout, stderr } = await tryScrim(['check', shader('o = ;'), '--json']);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /a\.frag:2/);
});
