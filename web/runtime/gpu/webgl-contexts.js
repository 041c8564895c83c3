// Android allows a page eight WebGL contexts, and the page may want some itself. So the first few
// canvases of all effects get their own, and the rest take turns on one and copy what it drew.
import { onAbort } from '../../shared/lifetime.js';

const OWN_CONTEXTS = 4;

/** @param {HTMLCanvasElement} canvas */
const openContext = (canvas) => canvas.getContext('webgl2', { antialias: false, depth: false });

/** @param {WebGL2RenderingContext | null | undefined} gl */
const closeContext = (gl) => gl?.getExtension('WEBGL_lose_context')?.loseContext();

/**
 * With a shared context comes `copy`, the canvas's own.
 * @param {AbortSignal} signal
 * @param {HTMLCanvasElement} canvas
 * @param {PredefinedColorSpace} colorSpace
 */
export function borrowContext(signal, canvas, colorSpace) {
  /** @type {{ owners: number, sharers: number, gl?: WebGL2RenderingContext | null }} */
  const pool = /** @type {any} */ (globalThis)[Symbol.for('scrim contexts')]
    ??= { owners: 0, sharers: 0 };

  if (pool.owners < OWN_CONTEXTS) {
    const gl = openContext(canvas);
    pool.owners++;
    onAbort(signal, () => {
      pool.owners--;
      closeContext(gl);
    });
    return { gl };
  }

  if (pool.gl?.isContextLost() !== false) pool.gl = openContext(document.createElement('canvas'));
  pool.sharers++;
  onAbort(signal, () => --pool.sharers || closeContext(pool.gl));
  return { gl: pool.gl, copy: canvas.getContext('2d', { colorSpace }) };
}
