// Shows effects in Firefox and WebKit, and compares what is on the screen with `scrim render`.
// Usage: xvfb-run -a -s '-screen 0 1400x1000x24' node tests/browsers/compare.js [EFFECT EFFECT]
// The screenshots are left in build/browsers/.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { serve } from '../support/browser.js';
import { decodePng, difference, encodePng } from '../support/picture.js';
import { folder, render, root, scrim, succeed } from '../support/scrim.js';

const EFFECTS = process.argv.length > 2 ? process.argv.slice(2, 4) : ['clouds', 'scales'];
const [WIDTH, HEIGHT, TIME] = [496, 400, 12];
const LEAST_PSNR = 40;
const PATIENCE_MS = 120000;

const FIREFOX_PREFERENCES = Object.entries({
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'webgl.force-enabled': true,
  'browser.aboutwelcome.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
}).map(([name, value]) => `user_pref("${name}", ${value});`).join('\n');

const miniBrowser = () => fs.readdirSync('/usr/lib')
  .flatMap((triplet) => ['4.1', '4.0'].map((version) =>
    `/usr/lib/${triplet}/webkit2gtk-${version}/MiniBrowser`)).find(fs.existsSync);

const BROWSERS = {
  firefox: {
    backends: ['webgl', 'webgpu'],
    command: () => {
      const profile = folder({ 'user.js': FIREFOX_PREFERENCES });
      return ['firefox-esr', '--profile', profile, '--width', '1400', '--height', '1000'];
    },
  },
  webkit: { backends: ['webgl'], command: () => [miniBrowser()] },
};

/** A row for each back end, inside a magenta border. With no stylesheet, no poster can pass. */
function page(backends) {
  const elements = backends.flatMap((backend) => EFFECTS.map((_, index) =>
    `<scrim-e${index} backend=${backend} time=${TIME} theme=light paused controls=none
      style="width: ${WIDTH}px; height: ${HEIGHT}px"></scrim-e${index}>`));
  const scripts = EFFECTS.map((_, index) => `<script defer src="e${index}.js"></script>`);
  return `<!doctype html>${scripts.join('')}
    <div style="border: 1px solid #f0f; display: inline-grid;
      grid-template-columns: repeat(${EFFECTS.length}, auto)">${elements.join('')}</div>`;
}

/** Each element's PSNR, in the order of the page. */
function compare(screen, backends, expected) {
  const corner = screen.data.indexOf(Buffer.from(Array(8).fill([255, 0, 255, 255]).flat())) / 4;
  const [left, top] = [corner % screen.width + 1, Math.floor(corner / screen.width) + 1];
  return backends.flatMap((backend, row) => EFFECTS.map((effect, column) => {
    const seen = new PNG({ width: WIDTH, height: HEIGHT });
    if (corner >= 0) {
      PNG.bitblt(screen, seen, left + column * WIDTH, top + row * HEIGHT, WIDTH, HEIGHT, 0, 0);
    }
    return { backend, effect, psnr: difference(seen, expected[column]).psnr };
  }));
}

const passes = ({ psnr }) => psnr >= LEAST_PSNR;

async function visit(name, url, expected) {
  const { backends, command } = BROWSERS[name];
  const [program, ...args] = command();
  const env = { ...process.env, HOME: folder() };
  const browser = spawn(program, [...args, url], { env, stdio: 'ignore' });
  const closed = new Promise((resolve) => browser.on('close', resolve));
  const deadline = Date.now() + PATIENCE_MS;
  let screen, results;
  try {
    do {
      await sleep(2000);
      screen = decodePng((await succeed('import', ['-window', 'root', 'png24:-'])).bytes);
      results = compare(screen, backends, expected);
    } while (!results.every(passes) && Date.now() < deadline);
  } finally {
    browser.kill();
    await closed;
  }
  fs.mkdirSync(path.join(root, 'build/browsers'), { recursive: true });
  fs.writeFileSync(path.join(root, `build/browsers/${name}.png`), encodePng(screen));
  return results;
}

const site = folder(Object.fromEntries(Object.entries(BROWSERS).map(([name, { backends }]) =>
  [`${name}.html`, page(backends)])));
const expected = [];
for (const [index, effect] of EFFECTS.entries()) {
  await scrim(['build', effect, '--name', `e${index}`, '-o', site]);
  expected.push(await render(effect, WIDTH, HEIGHT, ['--time', `${TIME}`]));
}

const server = await serve(site);
for (const name of Object.keys(BROWSERS)) {
  for (const result of await visit(name, `${server.url}${name}.html`, expected)) {
    const verdict = `${result.psnr.toFixed(1)} dB, ${passes(result) ? 'ok' : 'WRONG'}`;
    console.log(`${result.effect} in ${name} on ${result.backend}: ${verdict}`);
    if (!passes(result)) process.exitCode = 1;
  }
}
