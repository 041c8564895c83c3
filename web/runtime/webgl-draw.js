// Draws a frame in one pass on WebGL.
/** @import { View } from './types.js' */
import { linkProgram } from '../shared/program.js';
import { FRAGMENT_GLSL, VERTEX_GLSL } from './effect.js';
import { forView } from './style.js';
import { loadWebglTextures } from './webgl-textures.js';

/**
 * The context may be shared, so each frame sets all that it needs. The canvas is already clear and
 * bound as the framebuffer, and must be left so.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {View} view
 */
export async function prepareWebgl(signal, gl, view) {
  const program = await linkProgram(signal, gl, VERTEX_GLSL, forView(view, FRAGMENT_GLSL));
  const bindTextures = await loadWebglTextures(signal, gl, view, [program]);
  return (/** @type {number} */ width, /** @type {number} */ height) => {
    gl.useProgram(program);
    bindTextures?.();
    gl.viewport(0, 0, width, height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
