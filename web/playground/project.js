// The files that the visitor works on, and the ways to come by them.
/** @import { startCompiler } from './compiler.js' */
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

/**
 * @typedef {object} Project
 * @property {string} source the file to build
 * @property {Record<string, string>} texts
 * @property {string} [effect] the built-in one that it is, until it is edited
 * @typedef {ReturnType<typeof startCompiler>} Compiler
 */

// More than the compiler takes.
const MOST_BYTES = 4 << 20;

/**
 * Has `scrim new` write an effect or an export as files.
 * @param {Compiler} compiler
 * @param {string} name
 * @param {string} from
 * @returns {Promise<Project>}
 */
async function copy(compiler, name, from) {
  const { files } = await compiler.call('run', ['new', `/out/${name}`, '--from', from]);
  const paths = Object.keys(files).filter((path) => !path.startsWith('.'));
  const source = paths.find((path) => path === `${name}.frag` || path === `${name}.wgsl`);
  if (!source) throw Error(`${from} holds no shader.`);
  const texts = [source, ...paths].map((path) => [path, strFromU8(files[path])]);
  return { source, texts: Object.fromEntries(texts) };
}

/**
 * @param {Compiler} compiler
 * @param {string} effect
 * @returns {Promise<Project>}
 */
export const fromEffect = async (compiler, effect) =>
  ({ ...await copy(compiler, effect, effect), effect });

/**
 * A shader of any kind, or a Shadertoy export.
 * @param {Compiler} compiler
 * @param {string} text
 * @param {string} [file] its name, if it has one
 * @returns {Promise<Project>}
 */
export async function fromText(compiler, text, file) {
  if (/^\s*[[{]/.test(text)) {
    await compiler.call('save', { 'export.json': text });
    return copy(compiler, 'shader', 'export.json');
  }
  const source = file ?? (/@fragment\b/.test(text) ? 'shader.wgsl' : 'shader.frag');
  return { source, texts: { [source]: text } };
}

/** @param {Project} project */
export const pack = ({ source, texts }) =>
  deflateSync(strToU8(JSON.stringify({ source, texts })))
    .toBase64({ alphabet: 'base64url', omitPadding: true });

/**
 * @param {string} packed
 * @returns {Project}
 */
export function unpack(packed) {
  const bytes = Uint8Array.fromBase64(packed, { alphabet: 'base64url' });
  return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
}
