import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { decodePng, difference, pixel } from '../support/picture.js';
import { folder, render, scrim, succeed, tryScrim, withoutPrograms } from '../support/scrim.js';

const cwd = folder({
  'inputs.frag': `
    uniform vec2 pointer;
    uniform float time;
    uniform float level; // = 0.2 dark 0.8
    void main() {
      float near = step(distance(gl_FragCoord.xy, pointer), .5);
      gl_FragColor = vec4(near, time * 40. / 255., level, 1.);
    }`,
  'veil.frag': 'void main() { gl_FragColor = vec4(.2, .04, 0., .2); }',
  'endless.frag': `void main() {
    for (float x = 0.; x >= 0.; x += gl_FragCoord.x) gl_FragColor += sin(x);
  }`,
});
const inside = (name) => path.join(cwd, name);
const write = (name, ...args) =>
  scrim(['render', 'inputs.frag', '--size', '32x16', '-o', name, ...args], { cwd });

function frames(bytes) {
  const size = 32 * 16 * 4;
  return Array.from({ length: bytes.length / size }, (_, frame) =>
    ({ width: 32, height: 16, data: bytes.subarray(frame * size, (frame + 1) * size) }));
}

async function decode(name) {
  const args = ['-v', 'error', '-i', inside(name), '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  return frames((await succeed('ffmpeg', args)).bytes);
}

test('time, theme, settings and the pointer from the top left reach the shader', async () => {
  const args = ['--time', '2', '--pointer', '4.5,2.5'];
  const light = await render(inside('inputs.frag'), 32, 16, args);
  assert.deepEqual(pixel(light, 4, 2), [255, 80, 51, 255]);
  assert.deepEqual(pixel(light, 4, 13), [0, 80, 51, 255]);
  const blue = async (...more) => pixel(await render(inside('inputs.frag'), 1, 1, more), 0, 0)[2];
  assert.equal(await blue('--theme', 'dark'), 204);
  assert.equal(await blue('--theme', 'dark', '--set', 'level=1'), 255);
});

test('files hold straight alpha', async () => {
  await scrim(['render', 'veil.frag', '--size', '2x2', '-o', 'veil.png'], { cwd });
  assert.deepEqual(pixel(decodePng(fs.readFileSync(inside('veil.png'))), 1, 1), [255, 50, 0, 51]);
});

test('each still format holds the picture', async () => {
  const scene = ['--time', '3', '--pointer', '-9,-9'];
  const truth = await render(inside('inputs.frag'), 32, 16, scene);
  for (const name of ['a.png', 'a.JPG', 'a.webp']) {
    await write(name, ...scene);
    assert.ok(difference((await decode(name))[0], truth).worst <= 3, name);
  }
});

test('video holds every frame, in its colours', async () => {
  const clip = ['--duration', '2', '--fps', '4', '--pointer', '-9,-9'];
  const truth = frames((await write('-', '--format', 'rgba', ...clip)).bytes);
  assert.deepEqual(truth.map((frame) => frame.data[1]), [0, 10, 20, 30, 40, 50, 60, 70]);
  for (const name of ['a.mp4', 'a.webm']) {
    await write(name, ...clip);
    const decoded = await decode(name);
    assert.equal(decoded.length, 8);
    decoded.forEach((frame, i) => assert.ok(difference(frame, truth[i]).worst <= 5, name));
  }
  await write('moving.webp', ...clip);
  assert.equal(fs.readFileSync(inside('moving.webp'), 'latin1').match(/ANMF/g).length, 8);
});

test('a loop starts on the frame that would follow its last', async () => {
  const { bytes } = await write('-', '--format', 'rgba', '--duration', '4', '--fps', '2', '--loop');
  const greens = frames(bytes).map((frame) => frame.data[1]);
  assert.deepEqual([greens[7], greens[0], greens[4]], [140, 160, 80]);
});

test('a failed render leaves the last file whole, and no litter', async () => {
  const out = folder({ 'kept.png': 'old', 'kept.mp4': 'old' });
  const failures = [
    [['endless.frag', '-o', `${out}/kept.png`], /^endless.frag:2\b.*endless/],
    [['veil.frag', '-o', `${out}/kept.mp4`, '--duration', '1'], /need the ffmpeg program/],
    [['veil.frag', '-o', `${out}/kept.png/a.png`], /cannot write the file/],
  ];
  for (const [args, message] of failures) {
    const env = withoutPrograms();
    const { status, stderr } = await tryScrim(['render', '--force', '--size', '2x2', ...args],
      { cwd, env });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  const left = fs.readdirSync(out).map((name) => fs.readFileSync(path.join(out, name), 'utf8'));
  assert.deepEqual(left, ['old', 'old']);
});

test('iFrame is never negative', async () => {
  const cwd = folder({
    'count.frag': 'void mainImage(out vec4 o, vec2 p) { o = vec4(float(iFrame) / 255.); }',
  });
  const { data } = await render(path.join(cwd, 'count.frag'), 1, 1, ['--time=-1']);
  assert.equal(data[0], 60);
});
