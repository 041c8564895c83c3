// Runs one command for each message, away from Vite's own thread, and notes the files it looks at.
import path from 'node:path';
import { parentPort } from 'node:worker_threads';
import { loadCompiler } from '../compiler/index.js';
import { nodeHost } from '../node/index.js';

/** @type {Uint8Array[]} */
let printed = [];
/** @type {Set<string>} */
const inputs = new Set();

/**
 * @template {(file: string, ...rest: any[]) => any} T
 * @param {T} method
 */
const noting = (method) => /** @type {T} */ ((file, ...rest) => {
  inputs.add(path.resolve(file));
  return method(file, ...rest);
});

const run = await loadCompiler({
  ...nodeHost,
  status: noting(nodeHost.status),
  read: noting(nodeHost.read),
  hasTerminal: () => false,
  write: (file, bytes) => (file > 2 ? nodeHost.write(file, bytes) : void printed.push(bytes)),
});

parentPort?.on('message', async (words) => {
  printed = [];
  inputs.clear();
  const status = await run(words);
  const messages = Buffer.concat(printed).toString();
  parentPort?.postMessage({ status, messages, inputs: [...inputs] });
});
