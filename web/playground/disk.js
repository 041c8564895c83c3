// A file system in memory, for the compiler. A folder is there while it holds a file.
/** @import { Host } from '../../npm/compiler/host.js' */

/** @param {string} path */
export const absolutePath = (path) => decodeURIComponent(
  new URL(path.split('/').map(encodeURIComponent).join('/'), 'file:///').pathname).replace(/(.)\/$/, '$1');

export function createDisk() {
  /** @type {Map<string, { bytes: Uint8Array<ArrayBuffer>, modified: number }>} */
  const files = new Map();
  // Standard input, output and error come first.
  const opened = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];
  let changes = 0;

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  const put = (path, bytes) => files.set(absolutePath(path), { bytes, modified: ++changes });

  /** @param {string} path */
  function get(path) {
    const file = files.get(absolutePath(path));
    if (!file) throw Object.assign(Error('No such file'), { code: 'ENOENT' });
    return file.bytes;
  }

  /**
   * The paths of all files under a folder, from there.
   * @param {string} folder
   */
  function under(folder) {
    const start = absolutePath(folder).replace(/\/?$/, '/');
    return [...files.keys()].filter((path) => path.startsWith(start))
      .map((path) => path.slice(start.length));
  }

  /** @satisfies {Partial<Host>} */
  const host = {
    absolutePath,
    status(path) {
      const file = files.get(absolutePath(path));
      if (file) return { kind: 'file', size: file.bytes.length, modified: file.modified };
      return under(path).length ? { kind: 'folder', size: 0 } : undefined;
    },
    realPath: absolutePath,
    read: (path, offset, limit) => get(path).subarray(offset, offset + limit),
    list: (folder) => [...new Set(under(folder).map((path) => path.split('/')[0]))],
    open: (path) => opened.push(path) - 1,
    write(file, bytes) {
      const old = files.get(absolutePath(opened[file]))?.bytes ?? [];
      const joined = new Uint8Array(old.length + bytes.length);
      joined.set(old);
      joined.set(bytes, old.length);
      put(opened[file], joined);
    },
    close() {},
    makeFolders() {},
    makeTemporary(folder) {
      const path = `${folder}/.draft-${changes}`;
      put(path, new Uint8Array());
      return path;
    },
    remove: (path) => void files.delete(absolutePath(path)),
    rename: (moves) => moves.forEach(([from, to]) => {
      put(to, get(from));
      files.delete(absolutePath(from));
    }),
  };

  return {
    host,
    put,

    /**
     * Removes the files under a folder, and returns them.
     * @param {string} folder
     */
    take: (folder) => Object.fromEntries(under(folder).map((path) => {
      const bytes = get(`${folder}/${path}`);
      host.remove(`${folder}/${path}`);
      return [path, bytes];
    })),
  };
}
