// What the frame benchmarks share: the shaders to run, a large window, and a clock of CPU time.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { launch, serve } from '../../tests/support/browser.js';
import { hosted } from '../../tests/support/compare.js';
import { shuffled } from '../../tests/support/sample.js';
import { folder, root, scrim, tryScrim } from '../../tests/support/scrim.js';

export const WINDOW = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 };
export const SIZE = [2880, 1800];

/** Options, and the sources named: files, built-in effects, or a folder to draw a sample from. */
export function readArguments(defaults, extra = {}) {
  const options = { count: { type: 'string' }, seed: { type: 'string' }, ...extra };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const sources = (positionals.length ? positionals : defaults).flatMap((name) => {
    if (!fs.existsSync(name) || !fs.statSync(name).isDirectory()) return [name];
    const files = shuffled(fs.readdirSync(name), values.seed);
    return files.slice(0, Number(values.count ?? 50)).map((file) => path.join(name, file));
  });
  return { ...values, sources };
}

function sourceFile(source) {
  const builtIn = ['frag', 'wgsl'].map((suffix) => path.join(root, `effects/${source}.${suffix}`));
  return [source, ...builtIn].find((file) => fs.existsSync(file));
}

/** The source as its author wrote it if the API takes that, and else a literal translation. */
export async function unchangedText(source, backend) {
  const text = fs.readFileSync(sourceFile(source), 'utf8');
  if (backend === 'webgl' && !text.includes('@fragment') && !text.includes('#include')) {
    return hosted(text);
  }
  const language = backend === 'webgl' ? 'glsl' : 'wgsl';
  return (await scrim(['translate', source, '--exact', '--to', language])).stdout;
}

/** A browser, and a served folder that `build` puts effects into. */
export async function openStage(driver = 'swiftshader', args = []) {
  const site = folder();
  fs.symlinkSync(path.join(root, 'tests/support'), path.join(site, 'support'));
  const server = await serve(site);
  const browser = await launch(driver, ['--disable-gpu-watchdog', ...args]);
  const session = await browser.newBrowserCDPSession();
  let builds = 0;

  /** The folder, address and plan of a built effect, or nothing if scrim refuses the source. */
  async function build(source) {
    const name = `built${++builds}`;
    const made = path.join(site, name);
    const { status, stderr } = await tryScrim(['build', source, '--name', 'effect', '-o', made]);
    const [plan] = /every pixel|a (smaller|coarse|baked)[^:]*|its still work/.exec(stderr) ?? [];
    return status ? undefined : { folder: made, url: `${server.url}${name}/`, plan };
  }

  /** Milliseconds of processor time used so far, by processes of a type such as GPU or renderer. */
  async function cpuTime(type) {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const own = processInfo.filter((process) => !type || process.type === type);
    return 1000 * own.reduce((sum, process) => sum + process.cpuTime, 0);
  }

  async function openMetered(url) {
    const page = await browser.newPage(WINDOW);
    page.setDefaultTimeout(0);
    await page.addInitScript({ path: path.join(root, 'bench/frames/meter.js') });
    await page.goto(url);
    return page;
  }

  /** A page that the effect fills, paused. Its canvas is hidden, so that nothing is composited. */
  async function openEffect(built, backend) {
    fs.writeFileSync(path.join(built.folder, 'bench.html'), `<!doctype html>
      <link rel="stylesheet" href="effect.css"><script defer src="effect.js"></script>
      <body><scrim-effect paused controls="none" backend="${backend}"
        style="position: fixed; inset: 0; visibility: hidden"></scrim-effect>`);
    const page = await openMetered(`${built.url}bench.html`);
    await page.waitForSelector('[data-backend], [data-state=failed]', { state: 'attached' });
    if (await page.getAttribute('scrim-effect', 'data-state') === 'failed') {
      await page.close();
      throw new Error('the effect failed to start');
    }
    return page;
  }

  const openPainter = () => openMetered(`${server.url}support/painter/`);
  const close = () => browser.close().then(server.close);
  return { browser, site, url: server.url, build, cpuTime, openEffect, openPainter, close };
}

export const geometricMean = (numbers) =>
  Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
