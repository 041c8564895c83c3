// The package's contents and its command. tests/cli/ runs against that command too.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { wordsWithSlashes } from '../../npm/node/windows.js';
import { run, scrim, succeed, tryScrim } from '../support/scrim.js';
import { archive, project } from './installed.js';

const shadertoy = (before, value) =>
  `${before}\nvoid mainImage(out vec4 o, vec2 p) { o = vec4(${value}); }`;
const cwd = await project({
  'wave.frag': `uniform float time;
    uniform vec2 size;
    uniform vec3 ink; // = #0a7868 dark #fc8
    void main() {
      gl_FragColor = vec4(ink * (.5 + .5 * sin(gl_FragCoord.x / size.y + time)), 1.);
    }`,
  'macro.frag': shadertoy('#define D(x) x x', `${'D('.repeat(60)}1${')'.repeat(60)}`),
  'long.frag': shadertoy('', `p.x${' + p.y'.repeat(2000)}`),
  'deep.frag': shadertoy('', `p.x${'+p.y'.repeat(200000)}`),
});
const installed = path.join(cwd, 'node_modules/scrim');
const npx = (args) => run(path.join(cwd, 'node_modules/.bin/scrim'), args, { cwd });

test('the package is small, runs no script, and carries its licences', async () => {
  assert.ok(fs.statSync(archive).size <= 3e6);
  const manifest = JSON.parse(fs.readFileSync(path.join(installed, 'package.json')));
  assert.equal(manifest.scripts, undefined);
  const { stdout } = await succeed('npx', ['--no-install', 'scrim', '--version'], { cwd });
  assert.equal(stdout, `scrim ${manifest.version}\n`);

  const licences = fs.globSync('*.txt', { cwd: path.join(installed, 'licenses') });
  const notice = fs.readFileSync(path.join(installed, 'licenses/README.md'), 'utf8');
  assert.deepEqual(notice.match(/(?<=\()[\w-]+\.txt/g).sort(), licences.sort());
});

test('scripts and stylesheets come out as the native program\'s do', async () => {
  await scrim(['build', 'wave.frag', '-o', 'native'], { cwd });
  assert.equal((await npx(['build', 'wave.frag', '-o', 'wasm'])).status, 0);
  for (const name of ['wave.js', 'wave.css', 'wave.d.ts', 'index.html']) {
    const read = (made) => fs.readFileSync(path.join(cwd, made, name), 'utf8');
    assert.equal(read('wasm'), read('native'), name);
  }
});

test('what overflows or hangs glslang ends in the native program\'s message', async () => {
  for (const [source, status] of [['macro.frag', 1], ['deep.frag', 1], ['long.frag', 0]]) {
    const args = ['translate', source, '--to', 'glsl'];
    const [wasm, native] = [await npx(args), await tryScrim(args, { cwd })];
    assert.deepEqual([wasm.status, wasm.stderr], [status, native.stderr]);
  }
});

test('an effect can be imported on a server', async () => {
  await succeed(process.execPath, ['--input-type=module', '-e', 'import "scrim/aurora"'], { cwd });
});

test('on Windows, backslashes part folders, except in a title', (context) => {
  context.mock.property(process, 'platform', 'win32');
  assert.deepEqual(wordsWithSlashes(['C:\\a', '--set', 'b=..\\b.png', '--title', 'AC\\DC']),
    ['C:/a', '--set', 'b=../b.png', '--title', 'AC\\DC']);
});
