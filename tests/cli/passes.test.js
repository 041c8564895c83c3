// Shaders that name other shaders, or themselves, as textures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { colorOf, mainImage, pixelsOf, png } from '../support/exports.js';
import { folder, render, scrim, tryScrim } from '../support/scrim.js';

const main = (color) => `void main() { gl_FragColor = ${color}; }`;
const reads = (name, value) => `uniform sampler2D ${name}; // = ${value}\n`;
const here = (name) => `texelFetch(${name}, ivec2(gl_FragCoord), 0)`;
const inBytes = (numbers) => main(`vec4(vec3(${numbers}) / 255., 1)`);
const shows = (value) => reads('drawn', value) + inBytes('texelFetch(drawn, ivec2(0), 0)');

async function refusal(files, args = []) {
  const cwd = folder(files);
  const { status, stderr } = await tryScrim(['translate', 'main.frag', '--to', 'ir', ...args],
    { cwd });
  assert.equal(status, 1);
  return stderr;
}

test('a pass keeps large, negative and unpremultiplied numbers', async () => {
  assert.deepEqual(await colorOf({
    'main.frag': reads('a', 'lib/a.frag')
      + inBytes(`${here('a')}.x - 100000., -${here('a')}.y, ${here('a')}.w`),
    'lib/a.frag': mainImage('o = vec4(100003, -7, 0, 9);'),
  }), [3, 7, 9, 255]);
});

test('a shader that reads itself counts steps from zeros, and iFrame is the step', async () => {
  const files = {
    'main.frag': reads('before', 'main.frag')

      + mainImage(`o = ${here('before')} + vec4(1, 0, 0, 2) / 255.;
        o.g = float(iFrame) / 255.; o.b = o.a;`),
  };
  for (const step of [0, 7, 31, 123]) {
    assert.deepEqual(await colorOf(files, { step }), [step + 1, step, 2 * step + 2, 255]);
  }
});

const CYCLE = {
  'a.frag': reads('b', 'b.frag') + main(`vec4(iFrame + 1, ${here('b')}.x, 0, 0)`),
  'b.frag': reads('a', 'a.frag') + main(`vec4(iFrame + 1, ${here('a')}.x, 0, 0)`),
};
const BOTH = reads('a', 'a.frag') + reads('b', 'b.frag')
  + inBytes(`${here('a')}.y, ${here('b')}.y, 0`);

test('the read that closes a cycle sees the step before', async () => {
  assert.deepEqual(await colorOf({ 'main.frag': BOTH, ...CYCLE }, { step: 4 }), [5, 4, 0, 255]);
});

test('a stated order wins', async () => {
  const files = { 'main.frag': `// passes: a.frag, b.frag\n${BOTH}`, ...CYCLE };
  assert.deepEqual(await colorOf(files, { step: 4 }), [4, 5, 0, 255]);
});

test('a pass has its own size, pointer, bits and repeats', async () => {
  const inputs = 'uniform vec2 resolution, pointer, picture_size;\n';
  const sized = (line, color, args) => colorOf({
    'main.frag': shows('a.frag'),
    'a.frag': `// pass: ${line}\n${inputs}${reads('before', 'self')}${main(color)}`,
  }, { size: [40, 20], step: 2, args });
  const size = 'vec4(resolution, picture_size)';
  assert.deepEqual(await sized('size 1/4', size), [10, 5, 40, 255]);
  assert.deepEqual(await sized('size 6', size), [12, 6, 40, 255]);
  assert.deepEqual(await sized('size 3x7', size), [3, 7, 40, 255]);
  assert.deepEqual(await sized('size 1/2', 'pointer.xyxy', ['--pointer', '8,4']), [4, 8, 4, 255]);
  assert.deepEqual(await sized('bits 8', 'vec4(9)'), [1, 1, 1, 255]);
  assert.deepEqual(await sized('repeat 5, bits 16', `${here('before')} + 1.`), [15, 15, 15, 255]);
});

test('a discarded pixel is zero, unless the pass keeps it', async () => {
  const once = 'float f() { if (iFrame > 0) discard; return 9.; }\n' + main('vec4(f())');
  const after = (text) => colorOf({ 'main.frag': shows('a.frag'), 'a.frag': text }, { step: 3 });
  assert.deepEqual(await after(once), [0, 0, 0, 255]);
  assert.deepEqual(await after(`// pass: keep\n${once}`), [9, 9, 9, 255]);
});

test('NAMEResolution is a texture\'s size', async () => {
  assert.deepEqual(await colorOf({
    'main.frag': `uniform vec2 aResolution, u_tex0Resolution;\n${reads('a', 'a.frag')}`
      + `uniform sampler2D u_tex0; // two.png\n${inBytes('aResolution, u_tex0Resolution.x')}`,
    'a.frag': `// pass: size 5x3\n${main('vec4(1)')}`,
    'two.png': png(2, [0, 0, 0], [0, 0, 0]),
  }), [5, 3, 2, 255]);
});

test('passes and their images stand upright in either language', async () => {
  const wgsl = (value) => `@group(0) @binding(0) var a: texture_2d<f32>; // = ${value}
    @group(0) @binding(1) var s: sampler;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      return (textureLoad(a, vec2i(p.xy), 0) + textureSample(a, s, p.xy / vec2f(1, 2))) / 2;
    }`;
  const glsl = (value) =>
    reads('a', value) + main(`(${here('a')} + texture(a, gl_FragCoord.xy / vec2(1, 2))) / 2.`);
  const image = { 'a.png': png(1, [255, 0, 0], [0, 0, 255]) };
  for (const files of [
    { 'a.frag': glsl('b.wgsl'), 'b.wgsl': wgsl('c.frag'), 'c.frag': glsl('a.png'), ...image },
    { 'a.wgsl': wgsl('b.frag'), 'b.frag': glsl('c.wgsl'), 'c.wgsl': wgsl('a.png'), ...image },
  ]) {
    assert.deepEqual(await pixelsOf(files, { size: [1, 2] }), [[255, 0, 0, 255], [0, 0, 255, 255]]);
  }
});

test('a built-in effect is a layer, and its parameters are set from outside', async () => {
  const cwd = folder({ 'main.frag': reads('sky', 'aurora') + main(here('sky')) });
  const args = ['--set', 'paper=#203040', '--time', '2'];
  const [layered, alone] = [await render(`${cwd}/main.frag`, 24, 16, args),
    await render('aurora', 24, 16, args)];
  assert.ok(layered.data.every((byte, i) => Math.abs(byte - alone.data[i]) <= 1));
});

test('passes share a name unless they give it different defaults', async () => {
  const files = {
    'main.frag': `uniform float gain;\nuniform float scale; // = 2\n${reads('a', 'deep-sea.frag')}`
      + inBytes(`gain + ${here('a')}.x, scale, ${here('a')}.y`),
    'deep-sea.frag': `uniform float gain; // = 5
      uniform float scale; // = 3
      ${main('vec4(gain, scale, 0, 0)')}`,
  };
  assert.deepEqual(await colorOf(files), [10, 2, 3, 255]);
  const args = ['--set', 'gain=7', '--set', 'scale=8', '--set', 'deep_sea_scale=9'];
  assert.deepEqual(await colorOf(files, { args }), [14, 8, 9, 255]);
});

test('--set puts a shader in a texture, whose own channel stays its own', async () => {
  const scene = folder({ 'scene.frag': mainImage('o = texture(iChannel0, p).gbra;'),
    'a.png': png(1, [1, 2, 3]) });
  const args = ['--set', `iChannel0=${scene}/scene.frag`, '--set',
    `scene_iChannel0=${scene}/a.png`];
  const files = { 'main.frag': mainImage('o = texture(iChannel0, p);') };
  assert.deepEqual(await colorOf(files, { args }), [2, 3, 1, 255]);
});

test('translate prints each pass, and every author\'s notice', async () => {
  const cwd = folder({ 'main.frag': `// By Ann\n${shows('a.frag')}`,
    'a.frag': `// By Bo\n${main('vec4(1)')}` });
  const { stdout } = await scrim(['translate', 'main.frag', '--to', 'wgsl'], { cwd });
  assert.match(stdout, /= a =[^]*@fragment[^]*= canvas =[^]*By Ann[^]*By Bo[^]*@fragment/);
});

test('faults in passes are told with their file and line', async () => {
  const pass = (text) =>
    refusal({ 'main.frag': shows('a.frag'), 'a.frag': `\n${text}\n${main('vec4(1)')}` });
  assert.match(await refusal({ 'main.frag': `\n${shows('absent.frag')}` }),
    /^main.frag:2: cannot read absent.frag/);
  assert.match(await refusal({ 'main.frag': shows('aurorra') }), /^main.frag:1: .*aurorra/);
  assert.match(await refusal({ 'main.frag': shows('aurora flip') }), /^main.frag:1: .*cannot flip/);
  assert.match(await pass('float x = y;'), /^a.frag:2: 'y' is not declared/);
  assert.match(await pass('// pass: size 0'), /^a.frag:2: a pass's size/);
  assert.match(await pass('// pass: size 2, bit 8'), /^a.frag:2: expected size, bits/);
  assert.match(await pass('// pass: repeat 101'), /^a.frag:2: .* 1 to 100/);
  assert.match(await pass('// pass: repeat 2'), /^a.frag: .* must read itself/);
  assert.match(await refusal({
    'main.frag': `uniform samplerCube a; // = aurora\n${main('texture(a, vec3(1))')}`,
  }), /^main.frag:1: a must be a sampler2D/);
});

test('a chain past the limit of passes is refused', async () => {
  const link = (next) => `@group(0) @binding(0) var a: texture_2d<f32>; // = ${next}.wgsl
    @fragment fn main() -> @location(0) vec4f { return textureLoad(a, vec2i(0), 0); }`;
  const chain = Object.fromEntries(Array.from({ length: 40 }, (_, i) =>
    [`${i}.wgsl`, link(i + 1)]));
  assert.match(await refusal({ 'main.frag': shows('0.wgsl'), ...chain }),
    /^30.wgsl:1.*limit of 32 passes/);
});
