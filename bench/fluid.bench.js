// `fluid` against webgl-fluid-enhanced, each filling a window and stirred by the same pointer. A
// software GPU turns their work into processor time. The page's clock is driven by hand, so that
// each frame is one step however long it takes.
// Usage: node bench/fluid.bench.js [FOLDER_FOR_SCREENSHOTS]
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../tests/support/scrim.js';
import { openStage } from './frames/stage.js';

const VIEWPORT = { width: 1280, height: 720 };
const WARM_FRAMES = 15;
const FRAMES = 40;
const [, , screenshots] = process.argv;

/** Runs in the page. `step()` moves the pointer, shows a frame, and waits until it is drawn. */
function driveFrames() {
  const nextFrame = requestAnimationFrame.bind(window);
  const waiting = new Map();
  let now = 0;
  let requests = 0;
  let context;
  window.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  Date.now = performance.now = () => now;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });

  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements']) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      context = this;
      draw.apply(this, args);
    };
  }

  window.step = async () => {
    await new Promise(nextFrame);
    now += 1000 / 60;
    const clientX = innerWidth * (0.5 + 0.3 * Math.cos(now / 300));
    const clientY = innerHeight * (0.5 + 0.3 * Math.sin(now / 200));
    for (const type of ['pointermove', 'mousemove']) {
      const place = { clientX, clientY, bubbles: true, isPrimary: true, pointerType: 'mouse' };
      document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent(type, place));
    }
    context = undefined;
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(now);
    context?.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    return context !== undefined;
  };
}

function peerPage(config) {
  const contents = `import Fluid from 'webgl-fluid-enhanced';
    const fluid = new Fluid(document.querySelector('div'));
    fluid.setConfig(${JSON.stringify({ brightness: 0.5, ...config })});
    fluid.start();`;
  const options = { stdin: { contents, resolveDir: root }, bundle: true, write: false };
  return `<body style="margin: 0"><div style="height: 100vh"></div>
    <script>${buildSync(options).outputFiles[0].text}</script>`;
}

// scrim's fluid has shading, but no bloom and no sun rays.
const PLAIN = { bloom: false, sunrays: false };
const PAGES = {
  'scrim': `<link rel="stylesheet" href="effect.css"><script defer src="effect.js"></script>
    <scrim-effect backend="webgl" theme="dark" quality="full" style="position: fixed; inset: 0">`,
  'peer, like look': peerPage(PLAIN),
  'peer, like look and grids': peerPage({ ...PLAIN, simResolution: 96, dyeResolution: 384 }),
  'peer, its defaults': peerPage({}),
};

/** Runs in the page, until so many frames have drawn. */
async function drawFrames(count) {
  while (count) count -= await window.step();
}

const stage = await openStage('llvmpipe');
const built = await stage.build('fluid');
const table = {};
for (const [name, html] of Object.entries(PAGES)) {
  fs.writeFileSync(path.join(built.folder, 'bench.html'), `<!doctype html>${html}`);
  const page = await stage.browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(driveFrames);
  await page.goto(`${built.url}bench.html`);
  await page.evaluate(drawFrames, WARM_FRAMES);
  const before = await stage.cpuTime();
  await page.evaluate(drawFrames, FRAMES);
  const cost = (await stage.cpuTime() - before) / FRAMES;
  table[name] = { 'CPU ms a frame': cost };
  table[name]['scrim\'s share'] = table.scrim['CPU ms a frame'] / cost;
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
  await page.close();
}
await stage.close();

for (const row of Object.values(table)) {
  for (const key in row) row[key] = Number(row[key].toPrecision(3));
}
console.table(table);
