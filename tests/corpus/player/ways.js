// The ways to draw an export: by the plain player, and by scrim on the CPU, WebGL 2 and WebGPU.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { openExecutors } from '../../support/executors.js';
import { program, render, succeed } from '../../support/scrim.js';

const BLACK = { width: 1, height: 1, data: [0, 0, 0, 255] };
const TIMED_FRAMES = 30;
const browsers = {};

async function openBrowser(driver) {
  const browser = await openExecutors(driver);
  const content = fs.readFileSync(path.join(import.meta.dirname, 'play.js'), 'utf8');
  await browser.page.addScriptTag({ content, type: 'module' });
  return browser;
}

/** A browser that hangs or loses its GPU is replaced, so that the next shader starts clean. */
async function inBrowser(driver, seconds, work) {
  const browser = await (browsers[driver] ??= openBrowser(driver));
  const late = setTimeout(seconds * 1000, null, { ref: false })
    .then(() => Promise.reject(Error('too slow')));
  try {
    return await Promise.race([work(browser), late]);
  } catch (error) {
    if (!/refused/.test(error)) {
      delete browsers[driver];
      await browser.close();
    }
    throw error;
  }
}

export async function closeBrowsers() {
  for (const browser of Object.values(browsers)) await (await browser).close();
}

export async function drawPlainly(driver, json, { width, height, steps, seconds }) {
  const data = await inBrowser(driver, seconds, ({ page }) =>
    page.evaluate((given) => globalThis.play(...given), [json, width, height, steps]));
  return { width, height, data: Buffer.from(data, 'base64') };
}

export const drawOnCpu = (file, { width, height, steps }) =>
  render(file, width, height, ['--time', `${(steps - 1) / 60}`]);

const describe = async (file) =>
  JSON.parse((await succeed(`${program}-describe`, [file, '--full'])).stdout).graph;

function frameAt(graph, step, { width, height }) {
  const time = step / 60;
  const values = {
    resolution: [width, height], time: [time], iMouse: [0, 0, 0, 0], iDate: [2000, 0, 1, time],
  };
  return { values, pictures: graph.images.map(() => BLACK) };
}

export async function drawOnGpu(backend, file, scene) {
  const graph = await describe(file);
  // A page gives the date once for all the steps of a frame.
  const frames = Array.from({ length: scene.steps }, (_, step) => frameAt(graph, step, scene))
    .slice(graph.inputs.includes('iDate') ? 0 : -1);
  const pictures = await inBrowser('swiftshader', scene.seconds,
    ({ draw }) => draw(backend, graph, frames));
  return pictures.at(-1);
}

async function processorSeconds({ page }) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const inChromium = (work, { seconds }) => inBrowser('llvmpipe', seconds, async (browser) => {
  const before = await processorSeconds(browser);
  await work(browser);
  return await processorSeconds(browser) - before;
});

/**
 * Milliseconds of processor time for a frame, each way. A short run is taken from a long one, which
 * leaves out compiling; a first one fills the driver's cache.
 */
export async function timeFrames(file, json, scene) {
  const graph = await describe(file);
  const frames = (steps) => Array.from({ length: steps },
    (_, step) => ({ ...frameAt(graph, step, scene), isUnseen: step < steps - 1 }));
  const ways = {
    plain: (steps) => inChromium(({ page }) => page.evaluate((given) =>
      globalThis.play(...given).length, [json, scene.width, scene.height, steps]), scene),
    webgl: (steps) => inChromium(({ draw }) => draw('webgl', graph, frames(steps)), scene),
  };
  const times = {};
  for (const [name, run] of Object.entries(ways)) {
    await run(2);
    const short = await run(2);
    times[name] = 1000 * (await run(2 + TIMED_FRAMES) - short) / TIMED_FRAMES;
  }
  return times;
}
