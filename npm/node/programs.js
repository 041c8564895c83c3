// Other programs, for the host on Node.js.
import { once } from 'node:events';
import { litter } from './process.js';

/** @type {Map<number, { input: import('node:stream').Writable, end: Promise<any> }>} */
const running = new Map();

/** @param {string[]} words */
export async function startProgram([name, ...rest]) {
  const { spawn } = await import('node:child_process');
  const child = spawn(name, rest, { stdio: ['pipe', 'ignore', 'pipe'], windowsHide: true });
  await once(child, 'spawn');
  const id = /** @type {number} */ (child.pid);

  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors += text));
  // feedProgram reports these.
  child.stdin.on('error', () => {});
  const end = once(child, 'close').then(([status]) => ({ hasSucceeded: status === 0, errors }));
  running.set(id, { input: child.stdin, end });
  litter.programs.set(id, child);
  return id;
}

/** @type {(id: number, bytes: Uint8Array) => Promise<void>} */
export const feedProgram = (id, bytes) => new Promise((resolve, reject) => {
  running.get(id)?.input.write(bytes, (error) => (error ? reject(error) : resolve()));
});

/** @param {number} id */
export async function finishProgram(id) {
  running.get(id)?.input.end();
  const end = await running.get(id)?.end;
  running.delete(id);
  litter.programs.delete(id);
  return end;
}
