// Runs the command line in a worker, on files in memory.
/** @import { Handler, Image } from '../../npm/compiler/host.js' */
import { loadCompiler } from '../../npm/compiler/index.js';
import { absolutePath, createDisk } from './disk.js';
import { createEncoder, decode } from './images.js';

const disk = createDisk();
const encoder = createEncoder();
/** @type {Map<string, Image | undefined>} */
const images = new Map();
/** @type {PromiseWithResolvers<Handler>} */
const server = Promise.withResolvers();

const compiler = loadCompiler({
  ...disk.host,
  compile: async (url) => WebAssembly.compile(await (await fetch(url)).arrayBuffer()),
  secondsUsed: () => performance.now() / 1000,
  encodeImage: encoder.encodeImage,
  decodeImage(path) {
    const image = images.get(absolutePath(path));
    if (!image) throw Error('this browser cannot read it as an image');
    return image;
  },
  listen(port, handler) {
    server.resolve(handler);
    return port;
  },
  catchInterruption() {},
  awaitInterruption: () => new Promise(() => {}),
});

/**
 * Gives what the command printed and what it wrote under /out. Throws its errors.
 * @param {string[]} words
 */
async function run(words) {
  const status = await (await compiler)(words);
  const [{ stdout, stderr }, files] = [disk.take('/dev'), disk.take('/out')];
  if (status) throw Error(new TextDecoder().decode(stderr));
  return { printed: new TextDecoder().decode(stdout), files };
}

export const methods = {
  run,

  /** @param {Record<string, string | Uint8Array<ArrayBuffer>>} files */
  async save(files) {
    for (const [path, contents] of Object.entries(files)) {
      const isText = typeof contents === 'string';
      if (!isText) images.set(absolutePath(path), await decode(contents));
      disk.put(path, isText ? new TextEncoder().encode(contents) : contents);
    }
  },

  /**
   * Posters do not depend on the plan, so the rehearsal needs none.
   * @param {string[]} words
   */
  async build(words) {
    await encoder.rehearse(() => run([...words, '--quality', 'full']));
    return run(words);
  },

  /** @param {string} source */
  async serve(source) {
    await Promise.race([run(['serve', source]), server.promise]);
  },

  /** @param {string} address */
  async request(address) {
    const { pathname, searchParams } = new URL(address, 'http://localhost/');
    const request = { method: 'GET', host: 'localhost', path: pathname, query: [...searchParams] };
    return (await server.promise)(request);
  },
};

// One at a time, so that a request sees the files that were saved before it.
let queue = Promise.resolve();
onmessage = ({ data: [name, argument], ports: [port] }) => {
  queue = queue.then(() => /** @type {any} */ (methods)[name](argument)).then(
    (result) => port.postMessage({ result }),
    (error) => port.postMessage({ error: error.message }));
};
