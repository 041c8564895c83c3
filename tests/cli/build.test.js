// The files that `scrim build` writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { folder, scrim, tryScrim } from '../support/scrim.js';

const NOTICE = 'Copyright notice </script> ` ${1} */ end';
const FLAT = `// ${NOTICE}
void main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 1.0); }`;

function contents(made) {
  const names = fs.readdirSync(made).sort();
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(made, name))]));
}

const cwd = folder({ 'flat.frag': FLAT, 'package.json': '{ "type": "module" }' });
await scrim(['build', 'flat.frag', '--target', 'webgl'], { cwd });
const built = contents(path.join(cwd, 'flat'));
const script = built['flat.js'].toString();

test('writes the script, styles, types, poster and index', () => {
  assert.deepEqual(Object.keys(built), [
    '.scrim.sum',
    'flat-light.webp',
    'flat.css',
    'flat.d.ts',
    'flat.js',
    'index.html',
    'index.page.css',
  ]);
  assert.match(built['flat.css'].toString(), /background-color: ?#336699/);
});

test('leaves out what the effect does not need', () => {
  assert.doesNotMatch(script, /navigator\.gpu|pointerdown|createImageBitmap|getFullYear|scrim-own-\$\{\w+\}`,|mostSteps=|scroll_progress/);
});

test('keeps the leading comment as a comment, and does nothing without a DOM', async () => {
  assert.match(script, /\/\*! Copyright notice .* end/);
  assert.doesNotMatch(script, /<\/script/i);
  await import(pathToFileURL(path.join(cwd, 'flat/flat.js')));
});

test('gives the same bytes again', async () => {
  await scrim(['build', 'flat.frag', '--target', 'webgl', '-o', 'again'], { cwd });
  assert.deepEqual(contents(path.join(cwd, 'again')), built);
});

test('fits the poster as the shader fits its picture', async () => {
  const fits = {
    '(gl_FragCoord.x - 0.5 * size.x) / size.y': /position: ?center;\s*background-size: ?cover/,
    'gl_FragCoord.x / size.y': /position: ?left;\s*background-size: ?cover/,
    'gl_FragCoord.x / size.x': /background-size: ?100% 100%/,
  };
  for (const [x, fit] of Object.entries(fits)) {
    const source = `uniform vec2 size; void main() { gl_FragColor = vec4(vec3(${x}), 1.0); }`;
    const made = folder({ 'fit.frag': source });
    await scrim(['build', 'fit.frag'], { cwd: made });
    assert.match(fs.readFileSync(path.join(made, 'fit/fit.css'), 'utf8'), fit);
  }
});

test('refuses a shader that would stall a GPU', async () => {
  const made = folder({
    'slow.frag': `void mainImage(out vec4 o, vec2 p) {
      for (int i = 0; i < 20000; i++) o = atan(o + p.x, tan(o)); }`,
  });
  const { status, stderr } = await tryScrim(['build', 'slow.frag'], { cwd: made });
  assert.equal(status, 1);
  assert.match(stderr, /slow\.frag:1: a pixel takes about \d+ cycles, past the limit/);
});

test('several sources share one script and one stylesheet', async () => {
  const made = folder({ 'a.frag': FLAT, 'b.frag': FLAT, 'other/a.frag': FLAT });
  await scrim(['build', 'a.frag', 'b.frag', '-o', 'out'], { cwd: made });
  const files = contents(path.join(made, 'out'));
  assert.deepEqual(Object.keys(files).filter((name) => /^(scrim|a|b)\b/.test(name)),
    ['a-light.webp', 'b-light.webp', 'scrim.css', 'scrim.d.ts', 'scrim.js']);
  assert.equal(`${files['scrim.js']}`.match(/attachShadow/g).length, 1);
  assert.match(`${files['scrim.js']}`, /"tag":"scrim-a".*"tag":"scrim-b"/s);

  const { status, stderr } = await tryScrim(['build', 'a.frag', 'other/a.frag'], { cwd: made });
  assert.equal(status, 1);
  assert.match(stderr, /other\/a.frag: this and a.frag would both define <scrim-a>/);
});

test('--readable keeps the runtime\'s names', async () => {
  await scrim(['build', 'flat.frag', '--readable', '-o', 'readable'], { cwd });
  assert.match(fs.readFileSync(path.join(cwd, 'readable/flat.js'), 'utf8'),
    /function createGovernor/);
  assert.doesNotMatch(script, /createGovernor/);
});

test('--quality full has no plan', async () => {
  const { stderr } = await scrim(['build', 'clouds', '--quality', 'full'], { cwd });
  assert.match(stderr, /every pixel of every frame/i);
  assert.doesNotMatch(fs.readFileSync(path.join(cwd, 'clouds/clouds.js'), 'utf8'), /"frameRate":/);
});
