// A built script carries the parts of the runtime that it needs. As a module it imports them
// instead, so that a bundle holds each part once.
import fs from 'node:fs';
import path from 'node:path';

/**
 * A part as a module. Without a DOM there is nothing to run.
 * @param {string} name
 * @param {string} text
 */
export const partModule = (name, text) =>
  `export default typeof document === 'object' && (() => {\n${text}return ${name};\n})();\n`;

/**
 * @param {string} script The built script's file.
 * @param {string} runtime The folder of the parts' modules.
 * @param {(file: string) => string} specify How the module is to name a file that it imports.
 */
export function effectModule(script, runtime, specify) {
  const quoted = (/** @type {string} */ file) => JSON.stringify(specify(file));
  let imports = `import ${quoted(script.replace(/js$/, 'css'))};\n`;
  let rest = fs.readFileSync(script, 'utf8');
  for (const file of fs.readdirSync(runtime)) {
    const name = path.basename(file, '.js');
    const [before, after] = partModule(name, '\0').split('\0');
    const module = path.join(runtime, file);
    const part = fs.readFileSync(module, 'utf8').slice(before.length, -after.length);
    if (!rest.includes(part)) continue;
    rest = rest.replace(part, '');
    imports += `import ${name} from ${quoted(module)};\n`;
  }
  return imports + rest;
}
