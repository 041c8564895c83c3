// scrim's compiler as WebAssembly, for any host: Node.js, or a worker in a browser.
import { Bridge } from './bridge.js';
import { runGlslang } from './glslang.js';
import createCore from './scrim.mjs';

const PAGES_IN_MEGABYTE = 16;

/**
 * Returns a function that runs a command, such as ['build', 'aurora'], and gives its exit status.
 * @param {import('./host.js').Host} host
 * @returns {Promise<(words: string[]) => Promise<number>>}
 */
export async function loadCompiler(host) {
  const hasThreads = 'countCores' in host;
  const [main, glslang] = await Promise.all([
    host.compile(new URL('scrim.wasm', import.meta.url)),
    host.compile(new URL('glslang.wasm', import.meta.url)),
  ]);
  // A browser sets aside the maximum at once, and a phone's refuses much more than this.
  const megabytes = hasThreads ? 4096 : 1024;
  const memory = new WebAssembly.Memory(
    { initial: 32 * PAGES_IN_MEGABYTE, maximum: megabytes * PAGES_IN_MEGABYTE, shared: true });

  const core = await createCore({
    wasmMemory: memory,
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(main, imports), main),
    onCall: (request, slot) => bridge.answer(request, slot),
  });
  const $glslang = runGlslang.bind(null, glslang, host.secondsUsed);
  const bridge = new Bridge(core, memory, { ...host, $glslang }, hasThreads);
  const command = bridge.wrap({ $callback: core._js_command() });
  return (words) => command('scrim', ...words);
}
