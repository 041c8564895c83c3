// Gathers the package in build/npm/package, and packs it. `make npm` builds what it gathers.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { effectModule, partModule } from './vite/module.js';

process.chdir(path.join(import.meta.dirname, '..'));

const SCRIM = 'build/scrim';
const PACKAGE = 'build/npm/package';
const PARTS = 'build/wasm/compact/web/runtime/parts';

// Posters as built would be most of the package, and show only where nothing can draw.
const POSTER_BYTES = 10_000;

/** @type {(from: string, to: string, filter?: (file: string) => boolean) => void} */
const copy = (from, to, filter = () => true) =>
  fs.cpSync(from, path.join(PACKAGE, to), { recursive: true, filter });

function addCode() {
  for (const name of ['package.json', 'README.md', 'bin', 'compiler', 'node', 'vite'])
    copy(`npm/${name}`, name);
  for (const name of ['scrim.mjs', 'scrim.wasm', 'glslang.wasm'])
    copy(`build/wasm/${name}`, `compiler/${name}`);
  copy('LICENSE', 'LICENSE');
  copy('docs', 'docs', (file) => !/\.(png|jpg|webp|gif)$/.test(file));
  copy('npm/NOTICE.md', 'licenses/README.md');
  copy('build/wasm/libraries/licenses', 'licenses');
}

function addRuntime() {
  fs.mkdirSync(`${PACKAGE}/runtime`);
  for (const file of fs.readdirSync('web/runtime/parts')) {
    const text = fs.readFileSync(`${PARTS}/${file}`, 'utf8');
    fs.writeFileSync(`${PACKAGE}/runtime/${file}`, partModule(path.basename(file, '.js'), text));
  }
}

/** @param {string} file */
async function shrinkPoster(file) {
  const built = fs.readFileSync(file);
  let poster = built;
  for (let width = 1080; poster.length > POSTER_BYTES; width = Math.round(width * 0.7))
    poster = await sharp(built).resize(width).webp({ quality: 75 }).toBuffer();
  fs.writeFileSync(file, poster);
}

/** @param {string} name */
async function addEffect(name) {
  const built = `build/npm/effects/${name}`;
  const changed = (/** @type {string} */ file) =>
    fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed(`${built}/${name}.js`) < changed(SCRIM)) {
    console.log(`Building and tuning ${name}`);
    fs.rmSync(built, { recursive: true, force: true });
    execFileSync(SCRIM, ['build', name, '-o', built], { stdio: 'pipe' });
  }
  copy(built, `effects/${name}`, (file) => !/^(index)?\./.test(path.basename(file)));

  const folder = `${PACKAGE}/effects/${name}`;
  const module = effectModule(`${folder}/${name}.js`, `${PACKAGE}/runtime`,
    (file) => path.relative(folder, file).replace(/^(?!\.)/, './'));
  fs.writeFileSync(`${folder}/module.js`, module);
  await Promise.all(fs.globSync(`${folder}/${name}-{light,dark}.webp`).map(shrinkPoster));
}

fs.rmSync(PACKAGE, { recursive: true, force: true });
for (const old of fs.globSync('build/npm/*.tgz')) fs.rmSync(old);
addCode();
addRuntime();
for (const { name } of JSON.parse(execFileSync(SCRIM, ['list', '--json'], { encoding: 'utf8' })))
  await addEffect(name);
execFileSync('npm', ['pack', '--loglevel=error', '--pack-destination=..'],
  { cwd: PACKAGE, stdio: 'inherit' });
