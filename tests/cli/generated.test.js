// The renderer's generated code, through the program: the only way to reach it as WebAssembly.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pixel } from '../support/picture.js';
import { render, root } from '../support/scrim.js';

const [WIDTH, HEIGHT] = [48, 24];

const corner = (picture) => Array.from({ length: WIDTH * HEIGHT },
  (_, at) => pixel(picture, at % WIDTH, Math.floor(at / WIDTH)).join());

test('a picture that is large enough for generated code starts as a small one does', async () => {
  const source = path.join(root, 'tests/unit/cpu/shaders/primitives.wgsl');
  const small = corner(await render(source, WIDTH, HEIGHT, ['--exact']));
  assert.ok(new Set(small).size > small.length / 2);
  assert.deepEqual(corner(await render(source, 256, 128, ['--exact'])), small);
});
