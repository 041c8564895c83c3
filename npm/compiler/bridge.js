// Calls between C and a host. The other side is src/host/wasm/bridge.c.

/**
 * @typedef {object} Core What the module exports.
 * @property {(size: number) => number} _malloc
 * @property {(request: number, hasThreads: boolean) => void} _js_enter
 * @property {() => number} _js_command
 */

/** Leaves a command that would wait for ever on the only thread. Its stack stays as it is. */
const LEFT_WAITING = Symbol('left waiting');

export class Bridge {
  /** @type {Map<number, (result: any) => void>} */
  #waiting = new Map();
  #calls = 0;
  #core;
  #memory;
  /** @type {Record<string, Function>} */
  #methods;
  #hasThreads;

  /**
   * @param {Core} core
   * @param {WebAssembly.Memory} memory
   * @param {Record<string, any>} methods
   * @param {boolean} hasThreads
   */
  constructor(core, memory, methods, hasThreads) {
    this.#core = core;
    this.#memory = memory;
    this.#hasThreads = hasThreads;
    this.#methods = {
      ...methods,
      $return: (/** @type {number} */ id, /** @type {any} */ result) => {
        this.#waiting.get(id)?.(result);
        this.#waiting.delete(id);
      },
    };
  }

  /**
   * A C function as an asynchronous one.
   * @param {{ $callback: number, context?: number }} callback
   */
  wrap(callback) {
    return (/** @type {any[]} */ ...given) => new Promise((resolve) => {
      const id = ++this.#calls;
      this.#waiting.set(id, resolve);
      try {
        this.#core._js_enter(this.#store({ ...callback, id, arguments: given }), this.#hasThreads);
      } catch (error) {
        if (error !== LEFT_WAITING) throw error;
      }
    });
  }

  /**
   * Answers a call from C.
   * @param {number} request The address of its text.
   * @param {number} slot The address at which the reply's address is awaited.
   */
  answer(request, slot) {
    const send = (/** @type {object} */ reply) => {
      const address = this.#store(reply);
      const awaited = new Int32Array(this.#memory.buffer, slot, 1);
      Atomics.store(awaited, 0, address);
      Atomics.notify(awaited, 0);
    };
    const fail = (/** @type {any} */ error) =>
      send({ error: String(error.message).split('\n')[0], code: error.code });

    let result;
    try {
      const [name, given] = this.#load(request);
      if (!this.#methods[name]) throw new Error(`this host has no ${name}`);
      result = this.#methods[name](...given);
      if (!(result instanceof Promise)) return send({ result });
    } catch (error) {
      return fail(error);
    }
    if (!this.#hasThreads) throw LEFT_WAITING;
    result.then((value) => send({ result: value })).catch(fail);
  }

  /** @param {number} address */
  #load(address) {
    const rest = new Uint8Array(this.#memory.buffer, address);
    const text = new TextDecoder().decode(rest.slice(0, rest.indexOf(0)));
    return JSON.parse(text, (_, value) => {
      if (value?.$callback) return this.wrap(value);
      if (value?.$bytes === undefined) return value;
      return new Uint8Array(this.#memory.buffer, value.$bytes, value.size).slice();
    });
  }

  /** @param {object} message */
  #store(message) {
    /** @type {(key: string, value: any) => any} */
    const replace = (_, value) => {
      if (typeof value === 'string') return value.toWellFormed();
      if (!(value instanceof Uint8Array)) return value;
      return { $bytes: this.#storeBytes(value), size: value.length };
    };
    return this.#storeBytes(new TextEncoder().encode(JSON.stringify(message, replace)));
  }

  /**
   * Copies them, with a zero after, to memory that C frees.
   * @param {Uint8Array} bytes
   */
  #storeBytes(bytes) {
    const address = this.#core._malloc(bytes.length + 1) >>> 0;
    if (!address) throw new Error('there is not enough memory');
    const copy = new Uint8Array(this.#memory.buffer, address, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return address;
  }
}
