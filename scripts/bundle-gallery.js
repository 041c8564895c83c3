// Bundles the gallery's script, which must stay within 12,000 bytes gzipped. Its shaders lose their
// comments and spaces, and Terser then takes 4% off what esbuild leaves.
// Usage: node scripts/bundle-gallery.js ENTRY OUTPUT
import fs from 'node:fs';
import { build } from 'esbuild';
import { minify } from 'terser';

/** Properties that no page, shader or string refers to. Terser leaves those of the DOM alone. */
const INNER_NAMES = /^(is|has|fly)[A-Z]|^(rail|cards?|goTo|nearest|around|widest|tallest|surface|stage|layer|slides)$/;

/** Its only directive is the `#version` on its first line. */
function compactShader({ path }) {
  const [version, ...lines] = fs.readFileSync(path, 'utf8').replace(/\/\/.*/g, '').split('\n');
  const code = lines.join('\n').replace(/\s*([^\w\s.])\s*/g, '$1');
  return { contents: `${version}\n${code}`, loader: 'text' };
}

const [entry, output] = process.argv.slice(2);
const { outputFiles: [bundle] } = await build({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  write: false,
  target: 'es2022',
  plugins: [
    { name: 'shaders', setup: (run) => run.onLoad({ filter: /\.(vert|frag)$/ }, compactShader) },
  ],
});
const { code } = await minify(bundle.text, {
  ecma: 2022,
  compress: { passes: 2 },
  mangle: { properties: { regex: INNER_NAMES } },
});
fs.writeFileSync(output, code);
