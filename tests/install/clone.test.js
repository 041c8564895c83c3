// A fresh clone, built and installed, and then removed. It takes a whole build: `make test-clone`.
import fs from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { folder, root, succeed } from '../support/scrim.js';
import { checkLibrary, checkProgram } from './installed.js';

test('an installed copy needs nothing from its checkout', async () => {
  const [checkout, prefix] = [folder(), folder()];
  await succeed('git', ['clone', pathToFileURL(root).href, checkout]);
  await succeed('make', ['install', `PREFIX=${prefix}`], { cwd: checkout });
  fs.rmSync(checkout, { recursive: true });
  await checkProgram(prefix);
  await checkLibrary(prefix);
});
