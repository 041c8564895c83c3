// The functions that C imports. Emscripten copies each into the module's own script.
/* global addToLibrary, Module, wasmMemory, wasmTable, linkedModules */

addToLibrary({
  js_send__proxy: 'async',
  js_send: (request, reply) => Module.onCall(request >>> 0, reply >>> 0),

  // The most recently used last. An old one gives its part of the table to a new one that fits.
  $linkedModules: [],

  js_link_module__deps: ['$linkedModules', '$wasmTable'],
  js_link_module: (id, address, size) => {
    const MOST_KEPT = 16;
    const at = linkedModules.findIndex((linked) => linked.id === id);
    if (at >= 0) {
      linkedModules.push(...linkedModules.splice(at, 1));
      return linkedModules.at(-1).base;
    }

    let functions;
    try {
      const bytes = new Uint8Array(wasmMemory.buffer, address >>> 0, size).slice();
      const imports = { env: { memory: wasmMemory } };
      functions = Object.values(
        new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports);
    } catch {
      return 0;
    }
    const old = linkedModules.length >= MOST_KEPT ? linkedModules.shift() : { room: -1 };
    const { base, room } = old.room >= functions.length
      ? old
      : { base: wasmTable.grow(functions.length), room: functions.length };
    functions.forEach((exported, index) => wasmTable.set(base + index, exported));
    linkedModules.push({ id, base, room });
    return base;
  },
});
