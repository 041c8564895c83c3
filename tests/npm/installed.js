// The package of `make npm`, installed in a project of its own outside the checkout.
import fs from 'node:fs';
import path from 'node:path';
import { folder, root, succeed } from '../support/scrim.js';

export const [archive] = fs.globSync(path.join(root, 'build/npm/*.tgz'));

/** A folder with `files`, the package, and links to the named `tools` of the checkout's. */
export async function project(files = {}, tools = []) {
  const cwd = folder({ 'package.json': '{ "type": "module" }', ...files });
  await succeed('npm', ['install', '--no-audit', '--prefer-offline', archive], { cwd });
  for (const tool of tools) {
    const link = path.join(cwd, 'node_modules', tool);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(root, 'node_modules', tool), link);
  }
  return cwd;
}
