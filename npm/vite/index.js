// A Vite plugin: `import './own.frag'` defines <scrim-own>.
import path from 'node:path';
import { withSlashes } from '../node/windows.js';
import { Builder } from './builder.js';
import { effectModule } from './module.js';

const RUNTIME = path.join(import.meta.dirname, '../runtime');

// A page cannot define an element twice. While a shader has an error, the last one stays.
const RELOAD = 'if (import.meta.hot) import.meta.hot.accept((next) => next && location.reload());';

/**
 * scrim's message as the error that Vite's overlay shows.
 * @param {string} messages
 */
function asError(messages) {
  const lines = messages.split('\n').filter((line) => !line.includes(': note: '));
  const [, file, line, column = 1, message = lines[0]]
    = lines[0].match(/^(.+?):(\d+)(?::(\d+))?: (.*)/) ?? [];
  const loc = file ? { file, line: Number(line), column: Number(column) - 1 } : undefined;
  const frame = lines.slice(1).join('\n');
  return Object.assign(new Error(message), { id: file, loc, frame, stack: '' });
}

/** @type {typeof import('./types.js').default} */
export default function scrim({ include = /\.(frag|glsl|wgsl)$/, options = [] } = {}) {
  const builder = new Builder();
  /** @type {Map<string, string[]>} */
  const inputs = new Map();

  return {
    name: 'scrim',
    enforce: 'pre',

    load: {
      filter: { id: include },
      async handler(id) {
        const { cacheDir, command, consumer } = this.environment.config;
        if (consumer === 'server') return { code: 'export {};', moduleType: 'js' };

        // Tuning takes seconds, so it waits for the build that is published.
        const haste = command === 'serve' ? ['--quality', 'full'] : [];
        const build = await builder.build(path.join(cacheDir, 'scrim'), [id, ...haste, ...options]);
        inputs.set(id, Object.keys(build.inputs).map(withSlashes));
        for (const [file, digest] of Object.entries(build.inputs))
          if (digest) this.addWatchFile(withSlashes(file));
        if (!build.script) throw asError(build.messages);

        for (const note of build.messages.split('\n').slice(0, -2)) this.info(note);
        const code = effectModule(build.script, RUNTIME, withSlashes);
        return { code: command === 'serve' ? code + RELOAD : code, moduleType: 'js' };
      },
    },

    // Vite knows nothing of the files that a failed build read, or of those that were missing.
    hotUpdate({ file, modules }) {
      const readers = [...inputs].filter(([, files]) => files.includes(file))
        .flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
      return readers.length ? [...new Set([...modules, ...readers])] : undefined;
    },
  };
}
