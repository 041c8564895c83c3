// A Vite project that imports built-in effects and a shader of its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import { launch, screenshot, serve } from '../support/browser.js';
import { pixel } from '../support/picture.js';
import { root, succeed } from '../support/scrim.js';
import { project } from './installed.js';

const browser = await launch();
after(() => browser.close());

const tint = (color) => `const vec3 TINT = vec3(${color});`;
const cwd = await project({
  'vite.config.js': 'import scrim from "scrim/vite"; export default { plugins: [scrim()] };',
  'index.html': `<!doctype html><link rel="icon" href="data:,">
    <script type="module" src="/main.js"></script>
    <scrim-own style="height: 40px"></scrim-own><scrim-dots style="height: 40px"></scrim-dots>`,
  'main.js': 'import "scrim/aurora"; import "scrim/dots"; import "./own.frag";',
  'own.frag': '#include "tint.glsl"\nvoid main() { gl_FragColor = vec4(TINT, 1.); }',
  'tint.glsl': tint('0, 1, 0'),
  'app.tsx': `import 'scrim/aurora';
    import './own.frag';
    export const good = <scrim-aurora layout="hero" speed={2}><scrim-own any="1" /></scrim-aurora>;
    // @ts-expect-error: there is no such theme.
    export const bad = <scrim-aurora theme="blue" />;`,
  'plain.html': `<!doctype html><link rel="icon" href="data:,">
    <link rel="stylesheet" href="node_modules/scrim/effects/dots/dots.css">
    <script defer src="node_modules/scrim/effects/dots/dots.js"></script>
    <scrim-dots style="height: 40px"></scrim-dots>`,
}, ['vite', 'react', '@types/react']);

const tool = (name, line) =>
  succeed(path.join(root, 'node_modules/.bin', name), line.split(' '), { cwd });
const save = (name, text) => fs.writeFileSync(path.join(cwd, name), text);

async function open(url) {
  const page = await browser.newPage({ viewport: { width: 120, height: 100 } });
  await page.goto(url);
  await page.waitForSelector('scrim-dots[data-state=running]');
  return page;
}

async function ownColor(page) {
  await page.waitForSelector('scrim-own[data-backend]');
  return pixel(await screenshot(page.locator('scrim-own'), { animations: 'disabled' }), 20, 20);
}

test('a build has every effect, its styles, and one runtime', async () => {
  await tool('vite', 'build');
  const built = (type) => fs.readFileSync(fs.globSync(`${cwd}/dist/assets/*.${type}`)[0], 'utf8');
  const count = (script) => script.match(/attachShadow/g).length;
  const alone = fs.readFileSync(`${cwd}/node_modules/scrim/effects/dots/dots.js`, 'utf8');
  assert.equal(count(built('js')), count(alone));
  for (const tag of [/scrim-aurora/, /scrim-dots/, /scrim-own/]) assert.match(built('css'), tag);

  const page = await open((await serve(path.join(cwd, 'dist'))).url);
  assert.deepEqual(await ownColor(page), [0, 255, 0, 255]);
  await page.close();
});

test('a second build comes from the cache', async () => {
  const cached = () => fs.globSync(`${cwd}/node_modules/.vite/scrim/*/*/own.js`);
  const before = cached();
  await tool('vite', 'build');
  assert.equal(before.length, 1);
  assert.deepEqual(cached(), before);
});

test('the dev server shows an error at its line, and reloads once mended', async (context) => {
  const server = await createServer(
    { root: cwd, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } });
  context.after(() => server.close());
  const page = await open((await server.listen()).resolvedUrls.local[0]);

  save('tint.glsl', `\n${tint('missing')}`);
  const overlay = page.locator('vite-error-overlay');
  assert.match(await overlay.locator('.message').textContent(), /'missing' is not declared/);
  assert.match(await overlay.locator('.file').textContent(), /tint\.glsl:2/);

  const reloaded = page.waitForEvent('load');
  save('tint.glsl', tint('0, 0, 1'));
  await reloaded;
  assert.deepEqual(await ownColor(page), [0, 0, 255, 255]);
  await page.close();
});

test('the elements are typed in strict JSX', async () => {
  const options = '--noEmit --strict --jsx react-jsx --module preserve --types react,scrim/client';
  assert.equal((await tool('tsc', `${options} app.tsx`)).stdout, '');
});

test('an effect runs from a plain script tag', async () => {
  await (await open(`${(await serve(cwd)).url}plain.html`)).close();
});
