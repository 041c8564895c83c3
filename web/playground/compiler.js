// The page's side of worker.js, and the studio's connection to it.
/** @import { Connection } from '../studio/types' */
/** @import { methods } from './worker.js' */
import { onAbort } from '../shared/lifetime.js';

/**
 * @typedef {typeof methods} Methods
 * @typedef {Parameters<Methods['save']>[0]} Files
 */

export function startCompiler() {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const life = new AbortController();
  const abandon = (/** @type {string} */ why) => life.abort(Error(why));
  worker.onerror = () => abandon('The compiler could not start in this browser.');

  return {
    /**
     * @template {keyof Methods} Name
     * @param {Name} name
     * @param {Parameters<Methods[Name]>[0]} argument
     * @returns {Promise<Awaited<ReturnType<Methods[Name]>>>}
     */
    call: (name, argument) => new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      onAbort(life.signal, () => reject(life.signal.reason));
      port1.onmessage = ({ data }) => {
        port1.close();
        if ('error' in data) reject(Error(data.error));
        else resolve(data.result);
      };
      worker.postMessage([name, argument], [port2]);
    }),

    stop() {
      worker.terminate();
      abandon('The compiler was stopped.');
    },
  };
}

/** Drafts and measures have a worker each, so that an edit never waits for tuning. */
export function createConnection() {
  /** @type {ReturnType<typeof startCompiler>[]} */
  let compilers = [];
  let change = Promise.withResolvers();

  /** @param {string} path */
  async function request(path) {
    const isMeasure = /^(tuned|contrast)\b/.test(path);
    const { body, status, headers } = await compilers[Number(isMeasure)].call('request', path);
    return new Response(/** @type {BodyInit} */ (body), { status, headers });
  }

  /**
   * What a stylesheet names must be given an address too.
   * @param {string} file
   * @returns {Promise<string>}
   */
  async function addressOf(file) {
    let blob = await (await request(file)).blob();
    if (file.endsWith('.css')) {
      let text = await blob.text();
      for (const [whole, name] of text.matchAll(/url\("?([\w.-]+)"?\)/g)) {
        text = text.replace(whole, `url(${await addressOf(name)})`);
      }
      blob = new Blob([text], { type: blob.type });
    }
    return URL.createObjectURL(blob);
  }

  /** @param {Files} files */
  function save(files) {
    for (const compiler of compilers) compiler.call('save', files).catch(() => {});
    change.resolve(undefined);
  }

  return {
    /** @type {Connection} */
    connection: {
      request,
      addressOf,
      nextChange: () => change.promise.then(() => change = Promise.withResolvers()),
      silence: 'The compiler has stopped. Reload the page to start it again.',
    },
    save,

    /**
     * @param {string} source
     * @param {Files} files
     */
    serve(source, files) {
      compilers.forEach((compiler) => compiler.stop());
      compilers = [startCompiler(), startCompiler()];
      save(files);
      for (const compiler of compilers) compiler.call('serve', source).catch(() => {});
    },
  };
}
