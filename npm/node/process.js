// The process itself, for the host on Node.js.
import fs from 'node:fs';
import os from 'node:os';
import tty from 'node:tty';

/** What must not outlast the process. */
export const litter = {
  /** @type {Set<string>} */
  files: new Set(),
  /** @type {Map<number, { kill: (signal: 'SIGKILL') => void }>} */
  programs: new Map(),
};

/** @type {PromiseWithResolvers<void> | undefined} */
let caught;
let isCatching = false;

function clearLitter() {
  for (const program of litter.programs.values()) program.kill('SIGKILL');
  for (const file of litter.files) fs.rmSync(file, { force: true, maxRetries: 5 });
}

/** @param {NodeJS.Signals} signal */
function interrupt(signal) {
  if (isCatching) {
    isCatching = false;
    return caught?.resolve();
  }
  clearLitter();
  process.off(signal, interrupt);
  // Windows cannot send every signal that it receives.
  process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
}

export function startProcess() {
  // The compiler's threads do not keep the process alive.
  setInterval(() => {}, 1e9);
  process.on('exit', clearLitter);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
}

export const processHost = {
  catchInterruption() {
    caught = Promise.withResolvers();
    isCatching = true;
  },
  awaitInterruption: async () => caught?.promise,
  compile: async (/** @type {URL} */ url) => new WebAssembly.Module(fs.readFileSync(url)),
  secondsUsed() {
    const { user, system } = process.threadCpuUsage();
    return (user + system) / 1e6;
  },
  countCores: () => os.availableParallelism(),
  environment: (/** @type {string} */ name) => process.env[name],
  hasTerminal: () => tty.isatty(2),
};
