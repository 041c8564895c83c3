// Runs the program under test, in folders that are removed when the process ends.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = path.resolve(root, process.env.SCRIM ?? 'build/scrim');

/** The npm package's program reads no HEIC, and no file whose name is not UTF-8. */
export const isNpm = program.endsWith('.js');

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'scrim-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A new folder holding `files`, an object from relative paths to their contents. */
export function folder(files = {}) {
  const made = fs.mkdtempSync(scratch + path.sep);
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(made, name)), { recursive: true });
    fs.writeFileSync(path.join(made, name), contents);
  }
  return made;
}

/** An environment whose path has only Node.js, which the npm package's program needs. */
export function withoutPrograms() {
  const PATH = folder();
  fs.symlinkSync(process.execPath, path.join(PATH, 'node'));
  return { ...process.env, PATH };
}

/** Runs a program to its end: its status, its output as `bytes` and as text, and its errors. */
export function run(file, args, options = {}) {
  return new Promise((resolve) => {
    const settings = { encoding: 'buffer', maxBuffer: 2 ** 30, ...options };
    execFile(file, args, settings, (error, out, err) =>
      resolve({
        status: error ? error.code ?? error.signal : 0,
        bytes: out,
        get stdout() {
          return out.toString();
        },
        stderr: err.toString(),
      }));
  });
}

/** Like `run`, but throws unless the program succeeds. */
export async function succeed(file, args, options) {
  const result = await run(file, args, options);
  if (result.status === 0) return result;
  throw new Error(`${file} ${args.join(' ')}: ${result.stderr || result.stdout}`);
}

export const tryScrim = (args, options) => run(program, args, options);
export const scrim = (args, options) => succeed(program, args, options);

/** `scrim render` as a picture, with straight alpha. */
export async function render(source, width, height, args = []) {
  const raw = ['--size', `${width}x${height}`, '--format', 'rgba', '-o', '-'];
  const { bytes } = await scrim(['render', source, ...raw, ...args]);
  return { width, height, data: bytes };
}
