import type { Plugin } from 'vite';

export interface Settings {
  /** The imports that are shaders. By default, files that end in .frag, .glsl or .wgsl. */
  include?: RegExp;
  /** More options for `scrim build`, such as ['-I', 'shaders', '--target', 'webgl']. */
  options?: string[];
}

/** Makes `import './own.frag'` define <scrim-own>. */
export default function scrim(settings?: Settings): Plugin;
