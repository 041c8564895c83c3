// Writes the playground as static files, in SITE/playground and SITE/studio.
// Usage: node scripts/bundle-playground.js WASM_BUILD_FOLDER SITE
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const [wasm, site] = process.argv.slice(2).map((folder) => path.resolve(folder));
const outdir = path.join(site, 'playground');
process.chdir(path.join(import.meta.dirname, '../web'));

/** @type {import('esbuild').Plugin} */
const findCompiler = {
  name: 'compiler',
  setup: ({ onResolve }) =>
    onResolve({ filter: /scrim\.mjs$/ }, () => ({ path: path.join(wasm, 'scrim.mjs') })),
};

await build({
  entryPoints: ['playground.js', 'playground.css', 'worker.js'].map((file) => `playground/${file}`),
  absWorkingDir: process.cwd(),
  outdir,
  bundle: true,
  minify: true,
  format: 'esm',
  plugins: [findCompiler],
  // The compiler's script imports these only under Node.js.
  external: ['node:*', 'module', 'worker_threads'],
});
for (const file of ['scrim.wasm', 'glslang.wasm']) {
  fs.copyFileSync(path.join(wasm, file), path.join(outdir, file));
}
fs.cpSync(`${wasm}/libraries/licenses`, `${outdir}/licenses`, { recursive: true });
for (const file of ['icon.svg', 'page.css', 'page.js', 'studio.css']) {
  fs.cpSync(`studio/${file}`, path.join(site, 'studio', file));
}

const read = (/** @type {string} */ file) => fs.readFileSync(file, 'utf8');
fs.writeFileSync(path.join(outdir, 'index.html'), read('studio/studio.html')
  .replaceAll('{{root}}', '../')
  .replace('{{&head}}', read('playground/head.html'))
  .replace('{{&workbench}}', read('playground/panel.html')));
