// Runs `scrim serve` on a free port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { program } from './scrim.js';

/**
 * Resolves to the server's `url`, and `stop`, which gives its exit status. It is stopped when
 * `test`, if there is one, ends.
 */
export async function startServer(test, args = [], options = {}) {
  const child = spawn(program, ['serve', '--port', '0', ...args], options);
  let stderr = '';
  child.stderr.on('data', (text) => stderr += text);
  const ended = once(child, 'close').then(([status]) => status);
  const stop = () => {
    child.kill('SIGINT');
    return ended;
  };
  test?.after(stop);

  const url = await Promise.race([
    once(child.stdout, 'data').then(([line]) => String(line).match(/http:\S+/)[0]),
    ended.then(() => Promise.reject(new Error(stderr))),
  ]);
  return { url, stop };
}
