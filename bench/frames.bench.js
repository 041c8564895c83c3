// The time in draw calls for one frame at 1440x900 and pixel ratio 2, against the same shader run
// unchanged, in Chromium on both back ends; and how far that frame is from every pixel shaded.
// Time is the GPU process's processor time, since SwiftShader draws there.
// Usage: node bench/frames.bench.js [SOURCE... | FOLDER [--count N] [--seed N]] [--backend NAME]
import fs from 'node:fs';
import path from 'node:path';
import { difference } from '../tests/support/picture.js';
import { SIZE, geometricMean, openStage, readArguments, unchangedText } from './frames/stage.js';

const MOMENTS = [7.3, 31.9];
const LEAST_MS = 300; // the clock ticks every 10
const SLOWEST_MS = 40000;
const PROBE_SPARSENESS = 56;

const { sources, backend: only } = readArguments(['clouds', 'scales'], {
  backend: { type: 'string' },
});
const backends = only ? [only] : ['webgl', 'webgpu'];
const stage = await openStage();

/** The milliseconds that a statement's draws take. It is repeated until that can be told. */
async function timeDraws(page, backend, statement) {
  for (let repeats = 1; ;) {
    const start = await stage.cpuTime('GPU');
    await page.evaluate(`(async () => {
      meter.isTiming = true;
      for (let i = 0; i < ${repeats}; i++) { ${statement}; }
      meter.isTiming = false;
      await meter.finish('${backend}');
    })()`);
    const spent = await stage.cpuTime('GPU') - start;
    if (spent >= LEAST_MS || repeats > 2000) return spent / repeats;
    repeats = Math.ceil(repeats * 1.3 * LEAST_MS / Math.max(spent, 20));
  }
}

/** A slow frame is timed, and compared, on evenly spread bands of its rows. */
async function timeUnchanged(source, backend) {
  const text = await unchangedText(source, backend);
  const page = await stage.openPainter();
  const repaint = `meter.repaint('${backend}')`;
  const values = { pixel_ratio: [2], pointer: SIZE.map((side) => side / 2) };
  for (const name of ['iResolution', 'u_resolution', 'resolution', 'size']) {
    values[name] = [...SIZE, 1];
  }
  try {
    let sparseness;
    let total = 0;
    for (const time of MOMENTS) {
      const scene = { width: 2, height: 2, time, values };
      await page.evaluate('meter.sparseness = Infinity');
      const job = [backend, text, scene];
      const { error } = await page.evaluate((args) => window.paint(...args), job);
      if (error) throw new Error(error);
      await page.evaluate(`${repaint}; meter.finish('${backend}')`);
      if (!sparseness) {
        const start = await stage.cpuTime('GPU');
        await page.evaluate(
          `meter.sparseness = ${PROBE_SPARSENESS}; ${repaint}; meter.finish('${backend}')`);
        const guess = (await stage.cpuTime('GPU') - start) * PROBE_SPARSENESS;
        if (guess > SLOWEST_MS) throw new Error('too slow to time on a software renderer');
        sparseness = guess > 4000 ? 15 : guess > 800 ? 5 : 1;
      }
      total += sparseness
        * await timeDraws(page, backend, `meter.sparseness = ${sparseness}; ${repaint}`);
    }
    return { unchanged: total / MOMENTS.length, sparseness };
  } finally {
    await page.close();
  }
}

async function timeTuned(built, backend, sparseness) {
  const page = await stage.openEffect(built, backend);
  const setQuality = (quality) => page.evaluate(`(async () => {
    document.body.firstElementChild.setAttribute('quality', '${quality}');
    await Promise.resolve();
    await meter.finish('${backend}');
  })()`);
  const script = fs.readFileSync(path.join(built.folder, 'effect.js'), 'utf8');
  const result = { tuned: 0, psnr: Infinity, off: 0 };
  await page.evaluate(`window.difference = ${difference}; window.exact = {}`);

  await setQuality('full');
  for (const time of MOMENTS) {
    await page.evaluate(`meter.sparseness = ${sparseness};
      meter.seek(${time}).then(() => { exact[${time}] = meter.capture(${sparseness}); })`);
  }
  // Going back to the plan draws a frame, which has to be whole only if it bakes.
  await page.evaluate(`meter.sparseness = ${script.includes('layer: \'baked\'') ? 1 : Infinity}`);
  await setQuality('auto');

  // A plan that shades every pixel is timed on the same bands as the unchanged shader.
  const bands = built.plan.startsWith('every pixel') ? sparseness : 1;
  await page.evaluate(`meter.sparseness = ${bands}`);
  for (const time of MOMENTS) {
    const spent = await timeDraws(page, backend, `await meter.seek(${time})`);
    result.tuned += bands * spent / MOMENTS.length;
    const { psnr, off } = await page.evaluate(`meter.seek(${time})
      .then(() => difference(exact[${time}], meter.capture(${sparseness})))`);
    result.psnr = Math.min(result.psnr, psnr);
    result.off = Math.max(result.off, off);
  }
  await page.close();
  return result;
}

const results = Object.fromEntries(backends.map((backend) => [backend, []]));
const isDifferent = ({ psnr, off }) => psnr < 45 || off > 0.001;

console.log('shader           back end  unchanged ms  tuned ms     gain     dB   % off plan');
for (const source of sources) {
  const name = path.basename(source).padEnd(16);
  const built = await stage.build(source);
  if (!built) console.log(`${name} refused`);
  for (const backend of built ? backends : []) {
    try {
      const { unchanged, sparseness } = await timeUnchanged(source, backend);
      let result = await timeTuned(built, backend, sparseness);
      // Bands give one thin line many times its weight, so a difference is confirmed on every row.
      if (isDifferent(result) && sparseness > 1) result = await timeTuned(built, backend, 1);
      const gain = unchanged / result.tuned;
      results[backend].push({ ...result, gain });
      const figures = [[unchanged, 13, 1], [result.tuned, 9, 1], [gain, 8, 2], [result.psnr, 6, 1],
        [result.off * 100, 7, 3]].map(([value, width, digits]) =>
        Math.min(value, 999999).toFixed(digits).replace(/^999999.*/, 'same').padStart(width));
      console.log(name, backend.padEnd(8), ...figures, built.plan,
        isDifferent(result) ? ' DIFFERENT' : '');
    } catch (error) {
      console.log(name, backend.padEnd(8), error.message.split('\n')[0]);
    }
  }
}
await stage.close();

for (const [backend, all] of Object.entries(results)) {
  const gains = all.map(({ gain }) => gain);
  console.log(`${backend}: ${geometricMean(gains).toFixed(2)}x over ${all.length} shaders;`,
    `the least ${Math.min(...gains).toFixed(2)}x; ${all.filter(isDifferent).length} different`);
}
