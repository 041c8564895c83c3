// Builds shaders into a cache, and builds one again only when a file that it read has changed.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { wordsWithSlashes } from '../node/windows.js';

const WORKER = new URL('worker.js', import.meta.url);

/**
 * @typedef {object} Build
 * @property {string} [script] Its file, unless the build failed.
 * @property {string} messages
 * @property {Record<string, string>} inputs Each file that it looked for, with its digest.
 */

/** @param {string} file */
const digestOf = (file) => (fs.statSync(file, { throwIfNoEntry: false })?.isFile()
  ? hash('sha256', fs.readFileSync(file))
  : '');

/**
 * @param {string} file
 * @returns {Build | undefined}
 */
function recall(file) {
  try {
    const build = JSON.parse(fs.readFileSync(file, 'utf8'));
    const isFresh = Object.entries(build.inputs).every(([input, was]) => digestOf(input) === was);
    return isFresh && fs.existsSync(build.script) ? build : undefined;
  } catch {
    return undefined;
  }
}

export class Builder {
  #compiler = digestOf(path.join(import.meta.dirname, '../compiler/scrim.wasm'));
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * Builds take turns, since each uses every core.
   * @param {string} cache
   * @param {string[]} words The source and its options.
   */
  build(cache, words) {
    const folder = path.join(cache, hash('sha256', `${this.#compiler} ${words}`).slice(0, 16));
    const next = this.#last.then(() => recall(`${folder}.json`) ?? this.#rebuild(folder, words));
    this.#last = next.catch(() => {});
    return next;
  }

  /**
   * @param {string} folder
   * @param {string[]} words
   * @returns {Promise<Build>}
   */
  async #rebuild(folder, words) {
    const started = Date.now();
    // Vite does not watch its cache, so each build's files have new names.
    const output = path.join(folder, started.toString(36));
    const { status, messages, inputs } = await this.#run(['build', ...words, '-o', output]);

    /** @type {Build} */
    const build = { messages, inputs: {} };
    for (const input of inputs.filter((/** @type {string} */ file) => !file.startsWith(folder))) {
      const found = fs.statSync(input, { throwIfNoEntry: false });
      const wasSavedMeanwhile = found?.isFile() && found.ctimeMs > started;
      build.inputs[input] = wasSavedMeanwhile ? 'unknown' : digestOf(input);
    }
    if (status) return build;

    const types = fs.readdirSync(output).find((name) => name.endsWith('.d.ts'));
    build.script = path.join(output, `${types?.replace(/d\.ts$/, 'js')}`);
    fs.writeFileSync(`${folder}.json`, JSON.stringify(build));
    // A page may still be loading the build before this one.
    for (const old of fs.readdirSync(folder).sort().slice(0, -2))
      fs.rmSync(path.join(folder, old), { recursive: true, force: true });
    return build;
  }

  /** @param {string[]} words */
  async #run(words) {
    const worker = this.#worker ?? new Worker(WORKER, { execArgv: [] });
    // One that crashes is not used again.
    this.#worker = undefined;
    worker.ref();
    worker.postMessage(wordsWithSlashes(words));
    const [result] = await once(worker, 'message');
    worker.unref();
    this.#worker = worker;
    return result;
  }
}
