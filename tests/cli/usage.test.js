import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folder, scrim, tryScrim } from '../support/scrim.js';

const GOOD = 'void main() { gl_FragColor = vec4(1.); }\n';

test('bad usage exits with 2 and names the cause', async () => {
  const mistakes = [
    [[], /Commands:/],
    [['biuld', 'clouds'], /did you mean build\?/],
    [['build'], /SOURCE is missing/],
    [['translate', 'clouds', 'silk'], /did not expect 'silk'/],
    [['build', 'clouds', '--taget', 'webgl'], /did you mean --target\?/],
    [['build', 'clouds', '--target', 'metal'], /one of all, webgl, webgpu/],
    [['build', 'clouds', '--name', '"><b>'], /lower-case letters/],
    [['build', 'clouds', '--set', 'scale'], /KEY=VALUE/],
    [['translate', 'clouds'], /--to wgsl/],
    [['render', 'clouds'], /-o FILE/],
    [['render', 'clouds', '-o', 'a.bmp'], /format must be/],
    [['render', 'clouds', '-o', 'a.png', '--size', '0x5'], /--size takes/],
    [['render', 'clouds', '-o', 'a.png', '--size', '99999x99999'], /limit of 16384/],
    [['render', 'clouds', '-o', 'a.png', '--time', 'nan'], /finite/],
    [['render', 'clouds', '-o', 'a.png', '--duration', '2'], /mp4, webm/],
    [['render', 'clouds', '-o', 'a.mp4'], /needs a duration/],
  ];
  const cwd = folder();
  for (const [args, message] of mistakes) {
    const { status, stderr } = await tryScrim(args, { cwd });
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readdirSync(cwd), []);
});

test('bad input exits with 1, names the file and line, and shows the line', async () => {
  const cwd = folder({
    'empty.frag': ' \n// nothing\n',
    'typo.frag': 'void main() {\n  gl_FragColor = vec4(tme);\n}\n',
    'wide.frag': Buffer.from(`\ufeff${GOOD}`, 'utf16le'),
    'outer.frag': `#include "parts/inner.glsl"\n${GOOD}`,
    'parts/inner.glsl': '\n\nfloat f() { return vec2(1.); }\n',
    'default.frag': `uniform float size; // = 3,5\n${GOOD}`,
  });
  const mistakes = {
    'absent.frag': /^absent.frag: cannot read the file: No such file/,
    'cluods': /did you mean clouds\?/,
    'empty.frag': /^empty.frag:1: the file is empty/,
    'typo.frag': /^typo.frag:2\b.*tme.*\n.*gl_FragColor = vec4\(tme\);/,
    'wide.frag': /UTF-16/,
    'outer.frag': /^parts\/inner.glsl:3\b/,
    'default.frag': /^default.frag:1\b.* parameter size: expected/,
  };
  for (const [source, message] of Object.entries(mistakes)) {
    const { status, stderr } = await tryScrim(['translate', source, '--to', 'wgsl'], { cwd });
    assert.equal(status, 1, source);
    assert.match(stderr, message);
  }
});

test('every command teaches with examples', async () => {
  const { stdout } = await scrim(['--help']);
  const commands = stdout.split('Commands:\n')[1].split('\n\n')[0].match(/(?<=^ {2})\w+/gm);
  assert.deepEqual(commands, 'build render translate check gallery serve list new'.split(' '));
  for (const command of commands) {
    assert.match((await scrim(['help', command])).stdout, RegExp(`Examples:\n +scrim ${command}`));
  }
});

test('list describes each effect and its parameters', async () => {
  const effects = JSON.parse((await scrim(['list', '--json'])).stdout);
  assert.ok(effects.length >= 16);
  const { stdout } = await scrim(['list']);
  for (const { name, description, kind, parameters, presets } of effects) {
    assert.match(description, /^[A-Z].*\.$/);
    const more = `${kind}; presets: ${presets.map((preset) => preset.name).join(', ')}`;
    assert.match(stdout, RegExp(`^${name} +${description}\\n +${more}$`, 'm'));
    assert.ok(parameters.some(({ type, light }) => type === 'color' && light.startsWith('#')));
  }
});

test('new copies an effect with its passes', async () => {
  const cwd = folder();
  await scrim(['new', 'art/my stream', '--from', 'fluid'], { cwd });
  const draw = async (source) => {
    const args = ['--size', '32x32', '--time', '0.1', '--format', 'rgba', '-o', '-'];
    return (await scrim(['render', source, ...args], { cwd })).bytes;
  };
  assert.deepEqual(await draw('art/my stream.frag'), await draw('fluid'));
  assert.ok(fs.existsSync(path.join(cwd, 'art/my stream-passes/flow.frag')));
});

test('new copies an effect that builds anywhere, and replaces nothing', async () => {
  const cwd = folder();
  await scrim(['new', 'art/skin', '--from', 'scales'], { cwd });
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'art')), ['skin.css', 'skin.wgsl']);

  await scrim(['new', 'hero'], { cwd });
  const wgsl = async (name) => (await scrim(['translate', name, '--to', 'wgsl'], { cwd })).stdout;
  assert.equal(await wgsl('hero.frag'), await wgsl('clouds'));

  fs.writeFileSync(path.join(cwd, 'hero.frag'), GOOD);
  assert.equal((await tryScrim(['new', 'hero'], { cwd })).status, 1);
  assert.equal(fs.readFileSync(path.join(cwd, 'hero.frag'), 'utf8'), GOOD);
});
