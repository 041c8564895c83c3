// What the benchmarks in a browser share: shaders to run, a large window, and a CPU clock.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { launch, serve } from '../../tests/support/browser.js';
import { shuffled } from '../../tests/support/sample.js';
import { folder, tryScrim } from '../../tests/support/scrim.js';

export const WINDOW = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 };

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

/** A browser, and a served folder that `build` puts effects into. */
export async function openStage(driver = 'swiftshader', args = []) {
  const site = folder();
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

  const close = () => browser.close().then(server.close);
  return { browser, site, url: server.url, build, cpuTime, close };
}
