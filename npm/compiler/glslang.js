// Runs each of glslang's jobs in a new instance of its module: see src/host/wasm/glslang_module.c.

const CRASHED = 0;

/**
 * @param {WebAssembly.Module} module
 * @param {() => number} clock Seconds of this thread's work.
 * @param {number} job
 * @param {Uint8Array} text
 */
export function runGlslang(module, clock, job, text) {
  const start = clock();
  let reply = { outcome: CRASHED, bytes: new Uint8Array() };
  const host = {
    secondsUsed: () => clock() - start,
    /** @type {(outcome: number, address: number, size: number) => never} */
    finish(outcome, address, size) {
      reply = { outcome, bytes: new Uint8Array(glslang.memory.buffer, address, size).slice() };
      throw new Error('glslang has finished');
    },
  };
  // It has no files, and nothing to print.
  const nothing = new Proxy({}, { get: () => () => 0 });
  const imports = { host, env: nothing, wasi_snapshot_preview1: nothing };
  const glslang = /** @type {any} */ (new WebAssembly.Instance(module, imports).exports);

  try {
    glslang._initialize();
    const address = glslang.malloc(text.length + 1);
    const copy = new Uint8Array(glslang.memory.buffer, address, text.length + 1);
    copy.fill(0).set(text);
    glslang.run(job, address);
  } catch {
    // Every job ends here: by finishing, by a trap, or by overflowing the stack.
  }
  return reply;
}
