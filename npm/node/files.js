// Files and folders, for the host on Node.js.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { litter } from './process.js';
import { withSlashes } from './windows.js';

const CHUNK_BYTES = 1 << 20;

// A pipe may keep these waiting, and the main thread must still hear an interruption.
const openLater = promisify(fs.open);
const readLater = promisify(fs.read);
const appendLater = promisify(fs.writeFile);

/** @param {bigint} number */
const exactly = (number) => JSON.rawJSON(BigInt.asIntN(64, number).toString());

/** @param {string} file */
export function status(file) {
  const found = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  if (!found) return undefined;
  const other = found.isDirectory() ? 'folder' : 'special';
  return {
    kind: /** @type {'file' | 'folder' | 'special'} */ (found.isFile() ? 'file' : other),
    size: Number(found.size),
    modified: Number(found.mtimeNs / 1000n),
    changed: Number(found.ctimeNs / 1000n),
    device: exactly(found.dev),
    inode: exactly(found.ino),
  };
}

/** @type {(file: string, offset: number, limit: number) => Promise<Uint8Array>} */
export async function read(file, offset, limit) {
  const descriptor = await openLater(file, 'r');
  try {
    const chunks = [];
    for (let size = 0, last = 1; last && size < limit; size += last) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, limit - size));
      // A pipe has no positions.
      const position = offset ? offset + size : null;
      last = (await readLater(descriptor, chunk, 0, chunk.length, position)).bytesRead;
      chunks.push(chunk.subarray(0, last));
    }
    return new Uint8Array(Buffer.concat(chunks));
  } finally {
    fs.closeSync(descriptor);
  }
}

export const list = (/** @type {string} */ folder) => fs.readdirSync(folder);
export const absolutePath = (/** @type {string} */ file) => withSlashes(path.resolve(file));
export const realPath = (/** @type {string} */ file) => withSlashes(fs.realpathSync.native(file));

export const open = (/** @type {string} */ file) => openLater(file, 'a');
export const close = fs.closeSync;

/** @type {(file: number, bytes: Uint8Array) => Promise<void>} */
export function write(file, bytes) {
  if (file > 2) return appendLater(file, bytes);
  // Only these streams show UTF-8 rightly in a Windows console.
  const stream = file === 1 ? process.stdout : process.stderr;
  if (!stream.listenerCount('error')) stream.on('error', () => {});
  return new Promise((resolve, reject) => {
    stream.write(bytes, (error) => (error ? reject(error) : resolve()));
  });
}

/** @param {string} folder */
export function makeTemporary(folder) {
  const file = `${folder}/.scrim-${randomBytes(6).toString('hex')}`;
  fs.writeFileSync(file, '', { flag: 'wx' });
  litter.files.add(file);
  return file;
}

/** @param {string} folder */
export function makeFolders(folder) {
  // Windows refuses to make a drive's root, even though it is there.
  if (status(folder)?.kind !== 'folder') fs.mkdirSync(folder, { recursive: true });
}

/** @param {string} file */
export function remove(file) {
  litter.files.delete(file);
  fs.unlinkSync(file);
}

/**
 * Windows refuses to replace a file while a virus scanner or a dev server has it open.
 * @type {(from: string, to: string, wait?: number) => void}
 */
function renamePatiently(from, to, wait = 10) {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error);
    const isBusy = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(code);
    if (!isBusy || wait > 3000) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    renamePatiently(from, to, wait * 2);
  }
}

/** @param {[string, string][]} moves */
export function rename(moves) {
  for (const [from, to] of moves) {
    renamePatiently(from, to);
    litter.files.delete(from);
  }
}
