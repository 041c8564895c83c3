// The gallery's figures: its script's weight, the cost of 2,000 photos in Chromium, and building
// large photos and many against ImageMagick. Memory is read from /proc, so this needs Linux.
// Usage: [PHOTOS=FOLDER_OF_JPEGS] node bench/gallery.bench.js [weight] [frames] [build] [many]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { launch, serve } from '../tests/support/browser.js';
import { folder, program, scrim, succeed } from '../tests/support/scrim.js';
import { WINDOW } from './frames/stage.js';

const round = (value, places = 2) => Number(value.toFixed(places));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A JPEG with detail at every scale and a sensor's noise, so that it costs what a photo does. */
async function makePhoto(width, height) {
  const cwd = folder();
  const vips = (line) => succeed('vips', line.split(' '), { cwd });
  for (const band of 'rgb') await vips(`fractsurf ${band}.v 600 400 2.4`);
  await succeed('vips', ['bandjoin', 'r.v g.v b.v', 'rgb.v'], { cwd });
  await vips('scale rgb.v small.v');
  await vips(`resize small.v large.v ${width / 600}`);
  await vips(`gaussnoise noise.v ${width} ${height} --mean 0 --sigma 5`);
  await vips('add large.v noise.v photo.jpg[Q=92]');
  return path.join(cwd, 'photo.jpg');
}

/** A folder of `count` photos, taking the files in turn. */
function repeat(files, count) {
  const made = folder();
  for (let i = 0; i < count; i++) {
    const file = files[i % files.length];
    fs.symlinkSync(file, path.join(made, `photo ${i}${path.extname(file)}`));
  }
  return made;
}

async function weight() {
  const built = folder();
  await scrim(['gallery', repeat([await makePhoto(600, 400)], 1), '-o', built]);
  const gzipped = (name) => gzipSync(fs.readFileSync(path.join(built, name)), { level: 9 }).length;
  console.log('Bytes after gzip -9, as shipped (goal: a script of at most 12,000)');
  console.table([{ script: gzipped('gallery.js'), stylesheet: gzipped('gallery.css') }]);
}

/** Runs in the page: watches frames, draws, texture memory and what photos are decoded from. */
function spy() {
  const seen = window.seen = { frames: [], draws: 0, peak: 0, blobs: 0, elements: 0, waiting: 0 };
  const wrap = (owner, name, before) => {
    const real = owner[name];
    owner[name] = function (...args) {
      before(...args);
      return real.apply(this, args);
    };
  };
  const gl = WebGL2RenderingContext.prototype;
  const bytes = new Map();
  let bound;
  wrap(gl, 'drawArrays', () => seen.draws++);
  wrap(gl, 'bindTexture', (target, texture) => bound = texture);
  wrap(gl, 'deleteTexture', (texture) => bytes.delete(texture));
  wrap(gl, 'texImage2D', (...args) => {
    bytes.set(bound, args.at(-1).width * args.at(-1).height * 4 * 4 / 3);
    seen.peak = Math.max(seen.peak, [...bytes.values()].reduce((sum, size) => sum + size));
  });
  wrap(window, 'createImageBitmap', (source) =>
    seen[source instanceof Blob ? 'blobs' : 'elements']++);
  wrap(OffscreenCanvasRenderingContext2D.prototype, 'drawImage', (source) =>
    seen.elements += source instanceof HTMLImageElement);

  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((time) => {
    const [start, draws] = [performance.now(), seen.draws];
    callback(time);
    seen.frames.push({ ms: performance.now() - start, draws: seen.draws - draws });
  });
}

async function frames() {
  const site = folder();
  await scrim(['gallery', repeat([await makePhoto(2160, 1440)], 1), '-o', site]);
  const index = fs.readFileSync(path.join(site, 'index.html'), 'utf8');
  // Isolation gives the page a finer clock.
  const server = await serve(site, {
    'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp',
  });
  const browser = await launch('llvmpipe');
  const rows = [];
  for (const count of [10, 2000]) {
    fs.writeFileSync(path.join(site, 'index.html'), index.replace(/<li [^]*<\/li>/, (card) =>
      Array.from({ length: count }, (_, i) => card.replaceAll('.jpg', `.jpg?${i}`)).join('')));
    const page = await browser.newPage(WINDOW);
    await page.addInitScript(spy);
    await page.goto(server.url);
    await page.waitForSelector('[data-backend]', { timeout: 0 });
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () => (await session.send('Performance.getMetrics')).metrics
      .find(({ name }) => name === 'TaskDuration').value * 1000;

    // One drag within the cards that are held, which times frames alone; then past many cards.
    await page.mouse.move(720, 450);
    await page.mouse.down();
    await page.mouse.move(700, 450, { steps: 10 });
    await page.evaluate(() => window.seen.frames = []);
    const before = await busy();
    await page.mouse.move(580, 450, { steps: 60 });
    const spent = await busy() - before;
    const drawn = await page.evaluate(() => window.seen.frames);
    await page.mouse.up();
    for (let i = 0; i < 12; i++) {
      await page.keyboard.press('ArrowRight');
      await page.waitForTimeout(250);
    }

    const { peak, blobs, elements } = await page.evaluate(() => window.seen);
    rows.push({
      'photos': count,
      'script ms a frame': round(median(drawn.map(({ ms }) => ms))),
      'main thread ms a frame': round(spent / drawn.length),
      'draws a frame': median(drawn.map(({ draws }) => draws)),
      'peak textures, MB': round(peak / 1e6, 1),
      'decoded off the main thread': `${blobs} of ${blobs + elements}`,
    });
    await page.close();
  }
  await browser.close();
  server.close();
  console.log('Dragging at 1440x900, pixel ratio 2 (goal: equal frames, under 64 MB of textures)');
  console.table(rows);
}

/** Seconds on the clock, and on the processor for the programs that the work ran. */
async function time(work) {
  const childTicks = () => fs.readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ')
    .slice(13, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
  const [start, ticks] = [performance.now(), childTicks()];
  const peak = await work();
  return {
    'seconds': round((performance.now() - start) / 1000),
    'CPU seconds': (childTicks() - ticks) / 100,
    ...peak && { 'peak MB': Math.round(peak / 1e6) },
  };
}

/** Resolves to the most memory that scrim held. */
async function buildWithScrim(photos, built, variables) {
  const env = { ...process.env, ...variables };
  const child = spawn(program, ['gallery', photos, '-o', built], { env });
  const report = `/proc/${child.pid}/status`;
  let peak = 0;
  const watch = setInterval(() => fs.readFile(report, 'utf8', (error, text) => {
    peak = Math.max(peak, (text?.match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) * 1024);
  }), 20);
  const [status] = await once(child, 'exit');
  clearInterval(watch);
  if (status) throw new Error(`scrim failed on ${photos}`);
  return peak;
}

/**
 * The same images at ImageMagick's best: a process on each core, each photo decoded once and at
 * reduced size, and each size made from the one before.
 */
async function buildWithImageMagick(photos, model) {
  const cards = fs.readFileSync(path.join(model, 'index.html'), 'utf8')
    .matchAll(/width="(\d+)" height="(\d+)"[^]*?srcset="(.*)"/g);
  const names = fs.readdirSync(photos)
    .toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const jobs = [...cards].map(([, width, height, srcset], i) => [
    '-limit', 'thread', '1', '-define', `jpeg:size=${width}x${height}`,
    path.join(photos, names[i]),
    '-auto-orient', '-colorspace', 'sRGB', '-strip', '-quality', '82', '-sampling-factor', '4:2:0',
    ...srcset.split(', ').reverse().map((entry) => entry.split(' ')).flatMap(([file, size]) =>
      ['-resize', `${parseInt(size)}x`, '-write', path.basename(file)]),
    'null:',
  ]);
  const cwd = folder();
  await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
    while (jobs.length) await succeed('convert', jobs.pop(), { cwd });
  }));
}

async function build() {
  const given = process.env.PHOTOS && path.resolve(process.env.PHOTOS);
  const files = given
    ? fs.readdirSync(given).map((name) => path.join(given, name))
    : [await makePhoto(6000, 4000)];
  const photos = repeat(files, Math.max(files.length, 12));
  const built = folder();
  const ours = await time(() => buildWithScrim(photos, built));
  const theirs = await time(() => buildWithImageMagick(photos, built));
  const input = given ?? '12 JPEGs of 24 megapixels';
  console.log(`Building from ${input} (goal: twice as fast, under 500 MB)`);
  console.table({
    'scrim': ours,
    'ImageMagick': theirs,
    'scrim, nothing changed': await time(() => buildWithScrim(photos, built)),
    'scrim, 60 photos as if on 64 cores': await time(() =>
      buildWithScrim(repeat(files, 60), folder(), { OMP_NUM_THREADS: 64 })),
  });
  console.log(`scrim is ${round(theirs.seconds / ours.seconds, 1)} times as fast\n`);
}

async function many() {
  const photo = await makePhoto(600, 400);
  const rows = {};
  for (const count of [200, 2000]) {
    const [photos, built] = [repeat([photo], count), folder()];
    rows[`scrim, ${count}`] = await time(() => buildWithScrim(photos, built));
    rows[`scrim, ${count}, nothing changed`] = await time(() => buildWithScrim(photos, built));
    if (count > 200) continue;
    rows[`ImageMagick, ${count}`] = await time(() => buildWithImageMagick(photos, built));
  }
  console.log('Building from JPEGs of 600x400 (goal: time in step with their number)');
  console.table(rows);
}

const parts = { weight, frames, build, many };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  await parts[name]();
}
