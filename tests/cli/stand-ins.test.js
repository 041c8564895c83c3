// What stands in for a page's picture and shape in `scrim render` and `scrim check`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { decodePng, difference, pixel } from '../support/picture.js';
import { folder, render, scrim, tryScrim } from '../support/scrim.js';

const shader = (declaration, color) => `#version 300 es
precision highp float;
uniform vec2 size;
${declaration}
out vec4 color;
void main() {
  vec2 uv = gl_FragCoord.xy / size;
  color = ${color};
}`;
const PICTURE = 'texture(picture, uv)';

const cwd = folder({
  'picture.frag': shader('uniform sampler2D picture;', PICTURE),
  'optional.frag': shader('uniform sampler2D picture; // = optional', PICTURE),
  'named.frag': shader('uniform sampler2D picture; // = photo.png nearest', PICTURE),
  'picture.wgsl': `@group(0) @binding(0) var<uniform> size: vec2f;
    @group(0) @binding(1) var picture: texture_2d<f32>;
    @group(0) @binding(2) var smoothly: sampler;
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      return textureSample(picture, smoothly, at.xy / size);
    }`,
  // A byte for each quarter of a pixel, with 128 on the edge.
  'shape.frag': shader('uniform sampler2D shape;',
    'vec4(vec3(128. + 4. * texture(shape, uv).r) / 255., 1)'),
  'photo.frag': shader('', 'vec4(uv.x < .3, uv.y > .5, uv.x > .7, 1)'),
  'logo.frag': shader('', 'vec4(clamp(50.5 - distance(gl_FragCoord.xy, vec2(70, 80)), 0., 1.))'),
});
const file = (name) => path.join(cwd, name);
const draw = (name, size, output) => scrim(['render', name, '--size', size, '-o', output], { cwd });
await draw('photo.frag', '200x100', 'photo.png');
await draw('logo.frag', '140x140', 'logo.png');
const PHOTO = ['--set', `picture=${file('photo.png')}`];

test('a photo covers the picture, upright in both languages', async () => {
  for (const source of ['picture.frag', 'picture.wgsl', 'optional.frag']) {
    const square = await render(file(source), 50, 50, PHOTO);
    assert.deepEqual(pixel(square, 2, 5), [255, 255, 0, 255], source);
    assert.deepEqual(pixel(square, 8, 45), [0, 0, 0, 255], source);
    assert.deepEqual(pixel(square, 47, 45), [0, 0, 255, 255], source);
  }
});

test('a photo gives its size, unless that is large or another is asked for', async () => {
  const output = async (photo) => {
    const args = ['picture.frag', '--set', `picture=${photo}`, '-o', `out-${photo}`];
    await scrim(['render', ...args], { cwd });
    return decodePng(fs.readFileSync(file(`out-${photo}`)));
  };
  const original = decodePng(fs.readFileSync(file('photo.png')));
  assert.equal(difference(await output('photo.png'), original).worst, 0);

  await draw('photo.frag', '300x3840', 'tall.png');
  const { width, height } = await output('tall.png');
  assert.deepEqual([width, height], [150, 1920]);
});

test('scrim draws a stand-in of its own, but not for an optional picture', async () => {
  const lake = await render(file('picture.frag'), 64, 40);
  assert.ok(new Set(lake.data).size > 200);
  assert.ok((await render(file('optional.frag'), 8, 8)).data.every((byte) => byte === 0));

  const word = await render(file('shape.frag'), 320, 200);
  assert.ok(word.data.some((byte) => byte < 112));
  assert.equal(pixel(word, 0, 0)[0], 255);
});

test('a picture whose comment names a file is an ordinary texture', async () => {
  assert.deepEqual(pixel(await render(file('named.frag'), 50, 50), 8, 45), [255, 0, 0, 255]);
});

test('a logo becomes the distance to its edge, within a quarter of a pixel', async () => {
  const field = await render(file('shape.frag'), 300, 200, ['--set', `shape=${file('logo.png')}`]);
  for (let y = 0; y < field.height; y++) {
    for (let x = 0; x < field.width; x++) {
      const distance = Math.hypot(x + 0.5 - 150, y + 0.5 - 90) - 50;
      const found = (pixel(field, x, y)[0] - 128) / 4;
      if (Math.abs(distance) < 30) assert.ok(Math.abs(found - distance) < 0.25, `${x}, ${y}`);
    }
  }
});

test('a shape with no transparent ground is refused', async () => {
  const { status, stderr }
    = await tryScrim(['check', 'shape.frag', '--set', 'shape=photo.png'], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /photo\.png.*transparent ground/);
});

test('the check measures text against the photo', async () => {
  const check = (...args) =>
    tryScrim(['check', 'optional.frag', '--text', 'black', '--theme', 'light', ...args], { cwd });
  assert.match((await check(...PHOTO)).stdout, /1\.0+:1/);
  assert.doesNotMatch((await check()).stdout, /\b1\.0+:1/);
});

test('a build shows its stand-ins in the preview, and ships none', async () => {
  await scrim(['build', 'picture.frag', '-o', 'built', ...PHOTO], { cwd });
  const preview = fs.readFileSync(file('built/index.html'), 'utf8');
  assert.match(preview, /<img src="data:image\/webp;base64,/);
  assert.match(preview, /&lt;img src=&quot;your-photo\.jpg&quot;/);
  assert.ok(!fs.readdirSync(file('built')).some((name) => /\.0\./.test(name)));

  await scrim(['build', 'shape.frag'], { cwd });
  assert.match(fs.readFileSync(file('shape/index.html'), 'utf8'), /data-shape>shape</);
});

test('a translation keeps its picture a picture', async () => {
  const { stdout } = await scrim(['translate', 'optional.frag', '--to', 'glsl', ...PHOTO], { cwd });
  assert.match(stdout, /sampler2D picture; \/\/ = clamp optional$/m);
});
