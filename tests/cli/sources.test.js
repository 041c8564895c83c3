// Sources as people keep them: in several files, with images, and from any editor.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { encodePng, pixel } from '../support/picture.js';
import { folder, render, scrim, tryScrim } from '../support/scrim.js';

const colorOf = async (files, args) =>
  pixel(await render(path.join(folder(files), 'main.frag'), 1, 1, args), 0, 0);

test('includes count from the file that names them, and come once each', async () => {
  assert.deepEqual(await colorOf({
    'main.frag': `#include "lib/red.glsl" // the first
      #  include "lib/../lib/level.glsl"
      /* #include "absent.glsl" */
      #ifdef UNSET
      #include "absent.glsl"
      #endif
      void main() { gl_FragColor = vec4(red(), level, 0., 1.); }`,
    'lib/red.glsl': '#include "level.glsl"\n#include "../main.frag"\nfloat red() { return 1.; }',
    'lib/level.glsl': 'uniform float level; // = 0.2',
  }), [255, 51, 0, 255]);
});

test('a missing include is blamed on its line', async () => {
  const cwd = folder({ 'main.frag': '\n#include "absent.glsl"\nvoid main() {}' });
  const { stderr } = await tryScrim(['translate', 'main.frag', '--to', 'ir'], { cwd });
  assert.match(stderr, /^main.frag:2: cannot read absent.glsl/);
});

test('marks, line ends, encodings in comments and no-break spaces change nothing', async () => {
  const clean = 'uniform float a; // = 0.4\n// café\nvoid main() { gl_FragColor = vec4(a); }\n';
  const forms = [
    clean, `\ufeff${clean}`, clean.replaceAll('\n', '\r\n'), clean.replaceAll('\n', '\r'),
    Buffer.from(clean, 'latin1'), clean.replaceAll(' ', '\u00a0'), clean.trim(),
  ];
  for (const form of forms) {
    assert.deepEqual(await colorOf({ 'main.frag': form }), [255, 255, 255, 102]);
  }
});

test('the leading comment goes into the output', async () => {
  const cwd = folder({
    'main.frag': '/*\n * Licence: CC0\n */\n// `x` </script>\nout vec4 o; void main() { o.r++; }',
  });
  const { stdout } = await scrim(['translate', 'main.frag', '--to', 'wgsl'], { cwd });
  assert.match(stdout, /^\/\/ Licence: CC0\n(\/\/\n)?\/\/ `x` <\/script>\n/);
});

test('a texture comes from beside the source, or from --set, the right way up', async () => {
  const data = Buffer.from('ff0000ff0000ffff', 'hex');
  const redOverBlue = encodePng({ width: 1, height: 2, data });
  const files = {
    'my photo[1].png': redOverBlue,
    'main.frag': `uniform sampler2D photo; // = my photo[1].png nearest
      void main() { gl_FragColor = texture2D(photo, vec2(.5, 1.4)); }`,
  };
  const elsewhere = path.join(folder({ 'other.png': redOverBlue }), 'other.png');
  assert.deepEqual(await colorOf(files), [0, 0, 255, 255]);
  assert.deepEqual(await colorOf(files, ['--set', `photo=${elsewhere} clamp`]), [255, 0, 0, 255]);
  assert.deepEqual(await colorOf(files, ['--set', `photo=${elsewhere} flip`]), [255, 0, 0, 255]);
});

test('built-in noise holds red again in green, 37 and 17 texels on', async () => {
  const color = await colorOf({
    'main.frag': `void mainImage(out vec4 o, vec2 p) {
      vec4 here = texelFetch(iChannel0, ivec2(5, 9), 0);
      vec4 on = texelFetch(iChannel0, ivec2(42, 26), 0);
      o = vec4(here.r == on.g, here.r == on.r, iChannelResolution[0].x == 256., 1.);
    }`,
  });
  assert.deepEqual(color, [255, 0, 255, 255]);
});
