// The weight of a background's script, minified by esbuild and gzipped.
// Usage: node bench/weight.bench.js [SOURCE...]
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { folder, scrim } from '../tests/support/scrim.js';

const sources = process.argv.length > 2 ? process.argv.slice(2) : ['clouds', 'scales'];
const gzipped = (text) => gzipSync(text, { level: 9 }).length;

const rows = [];
for (const source of sources) {
  for (const target of ['webgl', 'all']) {
    const built = folder();
    await scrim(['build', source, '--name', 'effect', '--target', target, '-o', built]);
    const [script, styles] = ['effect.js', 'effect.css']
      .map((name) => fs.readFileSync(path.join(built, name), 'utf8'));
    rows.push({
      'source': path.basename(source),
      target,
      'script, minified': gzipped(transformSync(script, { minify: true }).code),
      'script, as shipped': gzipped(script),
      'stylesheet': gzipped(styles),
    });
  }
}
console.log('Bytes after gzip -9');
console.table(rows);
