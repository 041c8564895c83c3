#!/usr/bin/env node
// The scrim command: the compiler, on a host made of Node.js and sharp.
import { loadCompiler } from '../compiler/index.js';
import { nodeHost } from '../node/index.js';
import { startProcess } from '../node/process.js';
import { wordsWithSlashes } from '../node/windows.js';

const NODE = 26;

if (parseInt(process.versions.node) < NODE) {
  console.error(`scrim needs Node.js ${NODE} or later, and this is ${process.versions.node}. `
    + 'Get it from https://nodejs.org.');
  process.exit(1);
}

startProcess();
const run = await loadCompiler(nodeHost);
process.exit(await run(wordsWithSlashes(process.argv.slice(2))));
