// Bundles each part of a runtime with what it imports, as FOLDER/compact/PART and
// FOLDER/readable/PART. A bundle leaves its exports in a variable named as its file is.
// Usage: node scripts/bundle-parts.js FOLDER PART...
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { minify } from 'terser';

const OPTIONS = {
  bundle: true,
  write: false,
  target: 'es2022',
  loader: { '.css': 'text', '.wgsl': 'text' },
};

// esbuild's own way to name a bundle's exports adds 400 bytes of CommonJS helpers to each.
async function entryFor(part) {
  const listing = { entryPoints: [part], format: 'esm', metafile: true };
  const { metafile } = await build({ ...OPTIONS, ...listing });
  const [{ exports }] = Object.values(metafile.outputs);
  const members = exports.map((name) => `${name}: part.${name}`);
  return `import * as part from './${part}'; ${path.basename(part, '.js')} = { ${members} };`;
}

const [folder, ...parts] = process.argv.slice(2);
for (const part of parts) {
  const stdin = { contents: await entryFor(part), resolveDir: '.' };
  for (const form of ['compact', 'readable']) {
    const isCompact = form === 'compact';
    const { outputFiles: [{ text }] } = await build({ ...OPTIONS, stdin, minify: isCompact });
    const { code } = isCompact
      ? await minify(text, { ecma: 2022, compress: { passes: 2 } })
      : { code: text };
    const file = path.join(folder, form, part);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `let ${path.basename(part, '.js')};\n${code}\n`);
  }
}
