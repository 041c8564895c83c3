// `scrim serve` as an HTTP client sees it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { encodePng } from '../support/picture.js';
import { folder, scrim, succeed, tryScrim } from '../support/scrim.js';
import { startServer } from '../support/server.js';

const shader = (color, declarations = '') => `${declarations}
void mainImage(out vec4 color, vec2 pixel) { color = vec4(${color}, 1); }`;

const dot = (gray) =>
  encodePng({ width: 1, height: 1, data: Buffer.from([gray, gray, gray, 255]) });

/** Sends the path as it is, where fetch would tidy it first. */
const ask = (url, target, options = {}) => new Promise((resolve, reject) => {
  http.request(url, { path: target, ...options }, async (reply) => resolve({
    status: reply.statusCode,
    headers: reply.headers,
    text: Buffer.concat(await reply.toArray()).toString(),
  })).on('error', reject).end();
});

const askJson = async (url, target) => JSON.parse((await ask(url, target)).text);

test('a folder is served, and nothing outside it', async (t) => {
  const root = folder({
    'site/index.html': 'home',
    'site/café menu/index.html': 'menu',
    'site/STYLE.CSS': 'p {}',
    'site/.env': 'private',
    'site/.git/config': 'private',
    'site-notes/plan.txt': 'private',
    'secret.txt': 'private',
  });
  const site = path.join(root, 'site');
  fs.symlinkSync('index.html', path.join(site, 'alias.html'));
  fs.symlinkSync('../secret.txt', path.join(site, 'out.txt'));
  fs.symlinkSync('../site-notes', path.join(site, 'notes'));
  fs.symlinkSync('.env', path.join(site, 'env.txt'));
  await succeed('mkfifo', [path.join(site, 'pipe')]);
  const { url, stop } = await startServer(t, [site]);

  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await ask(url, '/')).text, 'home');
  assert.equal((await ask(url, '/alias.html?v=2')).text, 'home');
  assert.equal((await ask(url, '/caf%C3%A9%20menu')).headers.location, './caf%C3%A9%20menu/');
  assert.equal((await ask(url, '/caf%C3%A9%20menu/')).text, 'menu');
  const { headers } = await ask(url, '/STYLE.CSS', { method: 'HEAD' });
  assert.match(headers['content-type'], /^text\/css/);
  assert.equal(headers['cross-origin-resource-policy'], 'same-origin');

  for (const target of [
    '/missing', '/../secret.txt', '/%2e%2e%2fsecret.txt', `/${root}/secret.txt`, '/out.txt',
    '/notes/plan.txt', '/.env', '/.git/config', '/env.txt', '/pipe',
  ]) assert.equal((await ask(url, target)).status, 404, target);
  assert.equal((await ask(url, '/', { method: 'POST' })).status, 405);

  for (const [host, status] of Object.entries({
    'localhost': 200,
    'LocalHost:9000': 200,
    '[::1]:9000': 200,
    'example.test': 403,
    'localhost.example.test': 403,
    '127.0.0.1.example.test:80': 403,
  })) assert.equal((await ask(url, '/', { headers: { host } })).status, status, host);

  const second = await tryScrim(['serve', site, '--port', new URL(url).port]);
  assert.equal(second.status, 1);
  assert.match(second.stderr, /already in use/);
  assert.equal(await stop(), 0);
});

test('the catalogue has a card and a studio for each effect', async (t) => {
  const { url, stop } = await startServer(t);
  const { text } = await ask(url, '/');
  const names = (await scrim(['list'])).stdout.match(/^\S+/gm);
  for (const name of names) assert.ok(text.includes(`href="effects/${name}/index.html"`), name);

  assert.match((await ask(url, '/effects/scales/scales.css')).text, /radial-gradient/);
  assert.match((await ask(url, '/effects/scales/index.html')).text, /<title>scrim studio/);
  assert.equal((await askJson(url, '/effects/scales/draft.json')).project.source, 'scales');
  assert.equal((await ask(url, '/studio/page.css')).status, 200);
  assert.equal((await ask(url, '/studio/../script.js.in')).status, 404);
  assert.equal(await stop(), 0);
});

test('a draft follows a pass, also one that is yet to be written', async (t) => {
  const reader = shader('texture(layer, pixel).rgb', 'uniform sampler2D layer; // = b.frag');
  const cwd = folder({ 'a.frag': reader });
  const { url, stop } = await startServer(t, ['a.frag'], { cwd });
  const error = async () => (await askJson(url, '/draft.json')).error;

  assert.match((await error()).text, /cannot read b\.frag/);
  fs.writeFileSync(path.join(cwd, 'b.frag'), shader('oops'));
  assert.equal((await error()).file, 'b.frag');
  fs.writeFileSync(path.join(cwd, 'b.frag'), shader('vec3(1)'));
  assert.equal(await error(), undefined);
  assert.equal(await stop(), 0);
});

test('a draft follows the source, its includes and its images', async (t) => {
  const cwd = folder({ 'a.frag': shader('gray', '#include "gray.glsl"') });
  const write = (name, contents) => fs.writeFileSync(path.join(cwd, name), contents);
  const { url, stop } = await startServer(t, ['a.frag'], { cwd });
  const draft = () => askJson(url, '/draft.json');

  assert.equal((await draft()).error.line, 1);
  write('gray.glsl', 'const vec3 gray = vec3(0.5);');
  const good = await draft();
  assert.equal(good.error, undefined);
  assert.deepEqual(await draft(), good);

  write('gray.glsl', '\nconst vec3 gray = oops;');
  const { error, name } = await draft();
  assert.deepEqual([error.file, error.line, error.excerpt],
    ['gray.glsl', 2, 'const vec3 gray = oops;']);
  assert.equal(name, good.name);
  assert.equal((await ask(url, `/${name}.js`)).status, 200);

  write('a.frag', shader('texture(photo, pixel).rgb', 'uniform sampler2D photo; // = dot.png'));
  assert.match((await draft()).error.text, /dot\.png/);
  write('dot.png', dot(0));
  assert.equal((await draft()).error, undefined);

  // The page may set parameters, but may not read other images through a texture.
  write('white.png', dot(255));
  const contrast = await askJson(url, '/contrast.json?text=white&set=photo=white.png');
  assert.equal(Math.round(contrast.ratio), 21);
  assert.equal((await ask(url, '/white.png')).status, 404);
  assert.equal((await ask(url, '/contrast.json?text=blurple')).status, 400);
  assert.equal(await stop(), 0);
});

test('what cannot be served is refused at once', async () => {
  for (const [args, status, message] of [
    [['cluods'], 1, /no such file or built-in effect.*clouds/],
    [['missing.frag'], 1, /^missing\.frag: /],
    [['--set', 'scale=2'], 1, /need a shader/],
    [['--port', '70000'], 2, /0 to 65535/],
  ]) {
    const result = await tryScrim(['serve', ...args], { cwd: folder() });
    assert.equal(result.status, status, args.join(' '));
    assert.match(result.stderr, message);
  }
});
