// Draws the rail while there is a GPU to draw with. Until then, and whenever not, the row shows.
import { branch, listen, onAbort } from '../shared/lifetime.js';
import { keepAlive } from '../shared/recovery.js';
import { createRenderer } from './renderer.js';
import { addPart } from './shadow.js';
/** @import { KeepTextures } from './textures.js' */

/** @typedef {Awaited<ReturnType<typeof createRenderer>>} Render */

/** Android allows a page eight contexts, so only this many galleries keep theirs off screen. */
const MOST_RESTING = 2;

/** @type {Set<AbortController>} The one that left the screen first comes first. */
const resting = new Set();

/**
 * Returns a function to call as the gallery enters and leaves the screen.
 * @param {AbortSignal} signal
 * @param {HTMLElement} stage
 * @param {(gl: WebGL2RenderingContext, onFail: () => void) => KeepTextures} texturesFor
 * @param {() => void} requestFrame
 * @param {(render?: Render) => void} onChange
 */
export function watchDrawing(signal, stage, texturesFor, requestFrame, onChange) {
  /** @type {AbortController} */
  let life;

  /**
   * @param {AbortSignal} attempt
   * @param {() => void} onLost
   */
  function start(attempt, onLost) {
    const canvas = addPart(stage, 'canvas', 'canvas');
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    const drawing = branch(attempt);
    const stop = () => drawing.abort();
    onAbort(drawing.signal, () => {
      onChange();
      canvas.remove();
      gl?.getExtension('WEBGL_lose_context')?.loseContext();
    });
    if (!gl) return stop();
    listen(drawing.signal, canvas, 'webglcontextlost', onLost);
    createRenderer(drawing.signal, gl, texturesFor(gl, stop), requestFrame)
      .then((render) => drawing.signal.aborted || onChange(render), stop);
  }

  /** @param {boolean} isVisible */
  return (isVisible) => {
    resting.delete(life);
    if (isVisible) {
      if (!life || life.signal.aborted) keepAlive((life = branch(signal)).signal, start);
    } else if (life && resting.add(life).size > MOST_RESTING) {
      const [oldest] = resting;
      resting.delete(oldest);
      oldest.abort();
    }
  };
}
