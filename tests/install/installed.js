// What any installed copy of scrim must do, away from the checkout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { folder, root, succeed } from '../support/scrim.js';

export async function checkProgram(prefix) {
  const cwd = folder();
  await succeed(path.join(prefix, 'bin/scrim'), ['build', 'clouds'], { cwd });
  assert.match(fs.readFileSync(path.join(cwd, 'clouds/clouds.js'), 'utf8'), /scrim-clouds/);
}

export async function checkLibrary(prefix) {
  const cwd = folder({ 'client.c': fs.readFileSync(path.join(root, 'tests/install/client.c')) });
  const file = (await succeed('find', [prefix, '-name', 'scrim.pc'])).stdout.trim();
  const found = await succeed('pkg-config', ['--cflags', '--libs', file]);
  const flags = found.stdout.trim().split(' ');
  const libraries = `-Wl,-rpath,${path.resolve(file, '../..')}`;
  await succeed('cc', ['-std=c17', '-Wall', '-Werror', 'client.c', ...flags, libraries], { cwd });
  const { stdout } = await succeed('./a.out', [], { cwd });
  assert.equal(stdout, 'tint = #ff8000\n255 128 0 255\nbroken.frag:2\n');
}
