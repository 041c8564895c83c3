// scrim against Paper Shaders on the same shader, filling a 1440x955 window at pixel ratio 2: the
// time to the first frame in a new browser, then processor time while it animates. SwiftShader is
// there for WebGPU, though just compositing such a window takes it most of a frame.
// Usage: node bench/peer.bench.js [--first-frame] [--driver NAME] [--count RUNS] [SOURCE...]
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { uniformValue } from '../tests/support/painter/inputs.js';
import { folder, root, scrim } from '../tests/support/scrim.js';
import { openStage, readArguments } from './frames/stage.js';

const SECONDS = 4;
const options = readArguments(['clouds'], {
  'first-frame': { type: 'boolean' },
  'driver': { type: 'string' },
});
const RUNS = Number(options.count ?? 3);

/** Runs in the page. Counts animation frames that draw, and notes when the first was finished. */
function watchFrames() {
  const watch = window.watch = { frames: 0, first: undefined };
  let isCounted = false;
  const count = (finish) => {
    if (isCounted) return;
    isCounted = true;
    watch.frames++;
    queueMicrotask(() => {
      isCounted = false;
      watch.first ??= Promise.resolve(finish()).then(() => performance.now());
    });
  };
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    drawArrays.apply(this, args);
    count(() => this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4)));
  };
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    count(() => this.onSubmittedWorkDone());
  };
}

/** Paper Shaders takes GLSL ES 3.00, with its own names for the size and the time. */
async function paperScript(source) {
  const { stdout } = await scrim(['translate', source, '--exact', '--to', 'glsl']);
  const shader = stdout.replace(/\b(resolution|time)\b/g, 'u_$1')
    .replace('uniform vec2 u_resolution', 'uniform mediump vec2 u_resolution');
  const uniforms = {};
  for (const [, lanes = 1, name] of shader.matchAll(/uniform (?:vec(\d)|float) (\w+);/g)) {
    const value = uniformValue(name, Number(lanes), shader, { width: 0, height: 0 });
    if (name !== 'u_time') uniforms[name] = lanes === 1 ? value[0] : value;
  }
  const contents = `import { ShaderMount } from '@paper-design/shaders';
    new ShaderMount(document.body.firstElementChild, ${JSON.stringify(shader)},
      ${JSON.stringify(uniforms)}, undefined, 1);`;
  const stdin = { contents, resolveDir: root };
  return buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

const PAPER_PAGE = `<script defer src="paper.js"></script>
  <body><div style="position: fixed; inset: 0"></div>`;

const scrimPage = (backend) => `<link rel="stylesheet" href="effect.css">
  <script defer src="effect.js"></script>
  <body><scrim-effect backend="${backend}" style="position: fixed; inset: 0"></scrim-effect>`;

async function measure(driver, site, html) {
  // An emulated pixel ratio would leave Paper Shaders drawing a quarter of the pixels.
  const stage = await openStage(driver, [
    '--disable-gpu-shader-disk-cache', '--force-device-scale-factor=2', '--window-size=1440,1040',
  ]);
  fs.cpSync(site, stage.site, { recursive: true });
  fs.writeFileSync(path.join(stage.site, 'peer.html'), `<!doctype html>${html}`);
  const page = await stage.browser.newPage({ viewport: null });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  // A visitor's browser is already running, and this one's own start would drown the figure.
  await page.evaluate(() => void document.createElement('canvas').getContext('webgl2'));
  await page.screenshot();
  await page.addInitScript(watchFrames);
  const idle = await stage.cpuTime();
  await page.goto(`${stage.url}peer.html`);
  await page.waitForFunction('watch.frames', null, { polling: 100, timeout: 0 });
  const start = {
    'first frame, ms': await page.evaluate('watch.first'),
    'CPU ms until then': await stage.cpuTime() - idle,
  };
  if (options['first-frame']) return stage.close().then(() => start);

  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const [frames, now] = await page.evaluate('[watch.frames, performance.now()]');
    const main = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
    return [now / 1000, frames, await stage.cpuTime(), main];
  };
  await page.waitForTimeout(1000);
  const before = await read();
  await page.waitForTimeout(SECONDS * 1000);
  const [seconds, frames, all, main] = (await read()).map((value, i) => value - before[i]);
  const [width, height] = await page.locator('canvas').evaluate((c) => [c.width, c.height]);
  await stage.close();
  return {
    'canvas width': width,
    'canvas height': height,
    ...start,
    'frames a second': frames / seconds,
    'CPU ms a second': all / seconds,
    'CPU ms a frame': all / frames,
    'main thread, ms a second': main / seconds,
    'main thread, ms a frame': main / frames,
  };
}

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

for (const source of options.sources) {
  const site = folder({ 'paper.js': await paperScript(source) });
  await scrim(['build', source, '--name', 'effect', '-o', site]);
  const rows = [
    ['llvmpipe', 'Paper Shaders', PAPER_PAGE],
    ['llvmpipe', 'scrim, WebGL', scrimPage('webgl')],
    ['swiftshader', 'Paper Shaders', PAPER_PAGE],
    ['swiftshader', 'scrim, WebGL', scrimPage('webgl')],
    ['swiftshader', 'scrim, WebGPU', scrimPage('webgpu')],
  ].filter(([driver]) => driver === (options.driver ?? driver));

  // In turns, so that a change in the machine's load falls on all alike.
  const runs = rows.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [i, [driver, , html]] of rows.entries()) {
      runs[i].push(await measure(driver, site, html));
    }
  }
  const medians = (all) => Object.fromEntries(Object.keys(all[0]).map((key) =>
    [key, Number(median(all.map((run) => run[key])).toPrecision(3))]));
  console.log(`${path.basename(source)}: medians of ${RUNS} runs`);
  console.table(Object.fromEntries(rows.map(([driver, name], i) =>
    [`${driver}: ${name}`, medians(runs[i])])));
}
