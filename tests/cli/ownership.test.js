// scrim replaces or deletes only what it can prove that it wrote, for the same source.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { folder, program, run, scrim, tryScrim } from '../support/scrim.js';

const flat = (level) => `void main() { gl_FragColor = vec4(${level}, .4, .6, 1.); }`;
const NOISE = `uniform float time;
  void main() {
    gl_FragColor = vec4(fract(sin(gl_FragCoord.xyx * gl_FragCoord.yxx + time) * 4e3), 1.);
  }`;

/** A folder with two shaders of one name, and ways to work in it. */
function project(files) {
  const cwd = folder({ 'a.frag': flat(0.2), 'old/a.frag': flat(0.9), 'n.frag': NOISE, ...files });
  const at = (name) => path.join(cwd, name);
  return {
    cwd,
    at,
    read: (name) => fs.readFileSync(at(name), 'latin1'),
    do: (line) => scrim(line.split(' '), { cwd }),
    try: (line) => tryScrim(line.split(' '), { cwd }),
    contents: (name) => Object.fromEntries(fs.readdirSync(at(name), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => [entry.name, fs.readFileSync(at(`${name}/${entry.name}`), 'latin1')])),
  };
}

test('render replaces its own file, and no other without --force', async () => {
  const here = project({ 'mine.png': 'mine', 'empty.png': '' });
  await here.do('render a.frag --size 2x2 -o x.png');
  await here.do('render a.frag --size 3x3 -o x.png');
  await here.do(`render ./a.frag --size 4x4 -o ${here.at('x.png')}`);
  await here.do('render a.frag --size 2x2 -o empty.png');
  await here.do('render a.frag --size 2x2 -o edited.png');
  fs.appendFileSync(here.at('edited.png'), '!');

  const reasons = { 'mine.png': 'did not make', 'edited.png': 'edited', 'x.png': 'another source' };
  for (const [name, reason] of Object.entries(reasons)) {
    const line = `render ${name === 'x.png' ? 'old/' : ''}a.frag --size 5x5 -o ${name}`;
    const before = here.contents('.');
    const { status, stderr } = await here.try(line);
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`^${name}: .*${reason}.*--force`));
    assert.deepEqual(here.contents('.'), before);
    await here.do(`${line} --force`);
    assert.notEqual(here.read(name), before[name]);
    await here.do(line);
  }
  assert.equal(here.read('.scrim.sum').match(/x\.png/g).length, 1);
});

test('the proof moves with the project, names no source, and survives a checkout', async () => {
  const here = project();
  await here.do('render a.frag --size 2x2 -o é%20\n.png');
  const record = here.read('.scrim.sum');
  assert.doesNotMatch(record, /a\.frag/);
  const cwd = folder();
  fs.cpSync(here.cwd, cwd, { recursive: true });
  fs.writeFileSync(path.join(cwd, '.scrim.sum'), record.replaceAll('\n', '\r\n'), 'latin1');
  await scrim(['render', 'a.frag', '--size', '3x3', '-o', 'é%20\n.png'], { cwd });
});

test('commands that write to one folder at once keep each other\'s proof', async () => {
  const here = project();
  const all = (size) =>
    Promise.all([1, 2, 3].map((n) => here.do(`render a.frag --size ${size} -o ${n}.rgba`)));
  await all('1x1');
  await all('2x2');
});

test('a rebuild names every edited file, and changes nothing', async () => {
  const here = project();
  await here.do('build a.frag -o out');
  fs.appendFileSync(here.at('out/a.css'), 'p { color: red }');
  fs.appendFileSync(here.at('out/a.js'), '// mine');
  fs.writeFileSync(here.at('a.frag'), flat(0.5));
  const before = here.contents('out');
  const { status, stderr } = await here.try('build a.frag -o out');
  assert.equal(status, 1);
  assert.match(stderr, /a\.css: this file has been edited.*--name.*--force/);
  assert.match(stderr, /a\.js: this file has been edited/);
  assert.deepEqual(here.contents('out'), before);
});

test('an edited index.html is kept, and the rest is rebuilt', async () => {
  const here = project();
  await here.do('build a.frag -o out');
  fs.appendFileSync(here.at('out/index.html'), '<p>Mine</p>');
  fs.writeFileSync(here.at('a.frag'), flat(0.5));
  const before = here.contents('out');
  const { stderr } = await here.do('build a.frag -o out');
  assert.match(stderr, /index\.html: note: kept as it is/);
  assert.equal(here.read('out/index.html'), before['index.html']);
  assert.notEqual(here.read('out/a.js'), before['a.js']);
});

test('a source does not replace what another of its name built', async () => {
  const here = project({ 'site/hugo.toml': '' });
  for (const place of ['-o out', '--hugo site']) {
    await here.do(`build a.frag ${place}`);
    const { status, stderr } = await here.try(`build old/a.frag ${place}`);
    assert.equal(status, 1);
    assert.match(stderr, /a\.js: scrim made this file from another source.*--name/);
    await here.do(`build old/a.frag ${place} --name b`);
  }
  assert.ok(fs.existsSync(here.at('out/a.js')));
});

test('a rebuild deletes the files that it no longer needs, unless they were edited', async () => {
  const themed = `uniform float level; // = 0.2 dark 0.8
    void main() { gl_FragColor = vec4(level * gl_FragCoord.xyx / 900., 1.); }`;
  const here = project({ 'a.frag': themed });
  for (const out of ['one', 'two']) await here.do(`build a.frag -o ${out}`);
  const dark = fs.readdirSync(here.at('one')).find((name) => name.includes('dark'));
  fs.appendFileSync(here.at(`two/${dark}`), '!');
  await here.do('build a.frag -o one --set level=0.5');
  assert.ok(!fs.existsSync(here.at(`one/${dark}`)));
  assert.match((await here.do('build a.frag -o two --set level=0.5')).stderr, /kept.*edited/);
  assert.ok(fs.existsSync(here.at(`two/${dark}`)));
});

test('a full disk leaves the last output whole', async () => {
  const here = project();
  // With the signal ignored, writes fail as on a full disk. Node.js gives it back to ffmpeg.
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 16; exec "$@"', 'sh', program];
  for (const name of ['v.mp4', 'v.webm', 'v.webp', 'v.rgba']) {
    const line = `render n.frag --duration 1 --fps 4 -o ${name} --size`;
    await here.do(`${line} 2x2`);
    const before = here.contents('.');
    const { status, stderr }
      = await run('sh', [...limited, ...`${line} 128x128`.split(' ')], { cwd: here.cwd });
    assert.equal(status, 1, name);
    assert.match(stderr, /File too large|it was stopped/);
    assert.deepEqual(here.contents('.'), before);
  }
});

test('an interruption leaves the last output whole, and no temporary file', async () => {
  const here = project();
  for (const [name, signal] of [['v.mp4', 'SIGINT'], ['v.webp', 'SIGTERM']]) {
    const line = `render n.frag --size 16x16 -o ${name} --duration`;
    await here.do(`${line} 0.1`);
    const before = here.contents('.');
    const child = spawn(program, `${line} 86400`.split(' '), { cwd: here.cwd });
    const exit = once(child, 'exit');
    while (!fs.readdirSync(here.cwd).some((entry) => entry.startsWith('.scrim-')))
      await setTimeout(10);
    child.kill(signal);
    assert.deepEqual(await exit, [null, signal]);
    assert.deepEqual(here.contents('.'), before);
  }
});
