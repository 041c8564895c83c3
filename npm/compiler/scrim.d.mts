// The script that Emscripten writes.
import type { Core } from './bridge.js';

export default function createCore(settings: {
  wasmMemory: WebAssembly.Memory;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
  onCall(request: number, slot: number): void;
}): Promise<Core>;
