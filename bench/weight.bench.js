// What a visitor with a GPU downloads: every file that the browser fetched for the lines to paste,
// up to the first frame and through a change of theme, each gzipped.
// Usage: node bench/weight.bench.js [SOURCE...]
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { launch, serve } from '../tests/support/browser.js';
import { folder, root, scrim } from '../tests/support/scrim.js';

const TOGETHER = ['mesh', 'dots', 'silk', 'metaballs'];
const PAPER_TOGETHER = ['meshGradient', 'dotGrid', 'warp', 'metaballs'];

const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;
const browser = await launch();

async function weigh(sources) {
  const built = folder();
  await scrim(['build', ...sources, '--name', 'effect', '-o', built]);
  const names = sources.length > 1 ? sources : ['effect'];
  fs.writeFileSync(path.join(built, 'page.html'), `<!doctype html><link rel="icon" href="data:,">
    <link rel="stylesheet" href="effect.css"><script defer src="effect.js"></script>
    ${names.map((name) => `<scrim-${name} time="0" paused>Text</scrim-${name}>`).join('')}`);

  const server = await serve(built);
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } });
  const responses = [];
  page.on('response', (response) => response.url().endsWith('.html') || responses.push(response));
  await page.goto(`${server.url}page.html`);
  await page.locator('[data-backend]').nth(names.length - 1).waitFor({ timeout: 0 });
  await page.evaluate('document.body.className = "dark"');
  await page.screenshot();
  await page.waitForLoadState('networkidle');

  const row = { script: 0, stylesheet: 0, other: 0, all: 0 };
  for (const response of responses) {
    const kind = response.request().resourceType();
    const bytes = gzipped(await response.body());
    row[kind in row ? kind : 'other'] += bytes;
    row.all += bytes;
  }
  await page.close();
  server.close();
  return row;
}

function weighPaper(shaders) {
  const names = shaders.map((name) => `${name}FragmentShader`).join();
  const contents = `import { ShaderMount, ${names} } from '@paper-design/shaders';
    for (const shader of [${names}]) new ShaderMount(document.body, shader, {});`;
  const stdin = { contents, resolveDir: root };
  const [script] = buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles;
  return { script: gzipped(script.contents), all: gzipped(script.contents) };
}

const named = process.argv.slice(2);
const catalogue = JSON.parse((await scrim(['list', '--json'])).stdout).map(({ name }) => name);
const rows = [];
for (const source of named.length ? named : catalogue) {
  rows.push([path.basename(source), await weigh([source])]);
}
rows.sort(([, a], [, b]) => a.all - b.all);
const [median, medianRow] = rows[rows.length >> 1];

console.log('Bytes after gzip -9');
console.table({
  ...Object.fromEntries(rows),
  [`median (${median})`]: medianRow,
  [TOGETHER.join(', ')]: await weigh(TOGETHER),
  'Paper Shaders, one': weighPaper(PAPER_TOGETHER.slice(0, 1)),
  'Paper Shaders, four': weighPaper(PAPER_TOGETHER),
});
await browser.close();
