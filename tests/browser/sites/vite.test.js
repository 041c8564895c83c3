// A React app that imports an effect, built by Vite, rendered on the server and then hydrated.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { launch, screenshot, serve } from '../../support/browser.js';
import { pixel } from '../../support/picture.js';
import { folder, root, scrim, succeed } from '../../support/scrim.js';

const browser = await launch();
after(() => browser.close());

const cwd = folder({
  'package.json': '{ "type": "module" }',
  'flat.frag': `uniform vec3 tint; // = red
    uniform float time;
    uniform sampler2D grain; // = noise
    void main() { gl_FragColor = vec4(tint, 1. + time + texture2D(grain, vec2(0)).r); }`,
  'index.html': `<!doctype html><title>App</title>
    <div id="root"></div><script type="module" src="/client.tsx"></script>`,
  'app.tsx': `
    import { StrictMode, useState } from 'react';
    import './flat/flat.css';
    import './flat/flat.js';

    function Hero() {
      const [tint, setTint] = useState('blue');
      return (
        <scrim-flat tint={tint} speed={2} paused={tint === 'lime'} style={{ height: 100 }}
          onPointerDown={(event) => event.currentTarget.currentTime} ref={(node) => node?.blur()}
          suppressHydrationWarning>
          <button onClick={() => setTint('lime')}>Change</button>
        </scrim-flat>
      );
    }
    export const app = <StrictMode><Hero /></StrictMode>;`,
  'client.tsx': `
    import { hydrateRoot } from 'react-dom/client';
    import { app } from './app';
    hydrateRoot(document.getElementById('root')!, app);`,
  'server.tsx': `
    import { renderToString } from 'react-dom/server';
    import { app } from './app';
    console.log(renderToString(app));`,
});
fs.symlinkSync(path.join(root, 'node_modules'), path.join(cwd, 'node_modules'));
await scrim(['build', 'flat.frag'], { cwd });

// React warns, and strict mode mounts twice, only in development.
const tool = (name, args) => succeed(path.join(root, 'node_modules/.bin', name), args.split(' '),
  { cwd, env: { ...process.env, NODE_ENV: 'development' } });

test('the declarations type the element in JSX', async () => {
  const options = '--noEmit --strict --jsx react-jsx --module preserve '
    + '--lib esnext,dom --types react,vite/client';
  assert.equal((await tool('tsc', `${options} app.tsx`)).stdout, '');
});

test('the effect survives server rendering, hydration and strict mode', async () => {
  await tool('vite', 'build --ssr server.tsx --outDir server');
  const html = (await succeed(process.execPath, ['server/server.js'], { cwd })).stdout.trim();
  assert.match(html, /^<scrim-flat tint="blue"/);
  await tool('vite', 'build');
  const index = path.join(cwd, 'dist/index.html');
  fs.writeFileSync(index, fs.readFileSync(index, 'utf8').replace('</div>', `${html}</div>`));

  const page = await browser.newPage({ viewport: { width: 200, height: 150 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.route('**/favicon.ico', (route) => route.fulfill());
  await page.goto((await serve(path.join(cwd, 'dist'))).url);
  await page.waitForSelector('scrim-flat[data-state=running]');
  await page.click('text=Change');
  await page.waitForSelector('scrim-flat[data-state=paused]');

  const picture = await screenshot(page.locator('scrim-flat'), { animations: 'disabled' });
  assert.deepEqual(pixel(picture, 100, 50), [0, 255, 0, 255]);
  assert.deepEqual(problems, []);
});
