// The WebGL 2 back end. Its context may be shared, so each draw sets all that it needs.
/** @import { Backend, Options } from './types.js' */
/** @import { openTextures as OpenTextures } from './webgl-textures.js' */
import { listen, onAbort } from '../../shared/lifetime.js';
import { linkProgram } from '../../shared/program.js';
import { resizeCanvas } from './canvas.js';
import { borrowContext } from './webgl-contexts.js';

/**
 * @param {AbortSignal} signal
 * @param {HTMLCanvasElement} canvas
 * @param {Options} options
 * @param {typeof OpenTextures} [openTextures]
 * @returns {Promise<Backend>}
 */
export async function open(signal, canvas, options, openTextures) {
  const { isLegible, isKeyed = false, colorSpace = 'srgb', onLost } = options;
  const { gl, copy } = borrowContext(signal, canvas, colorSpace);
  if (!gl) throw Error('No WebGL 2 context');
  listen(signal, gl.canvas, 'webglcontextlost', onLost);
  const textures = openTextures?.(signal, gl);
  const heading = `#version 300 es\nconst bool is_legible = ${isLegible}, is_keyed = ${isKeyed};\n`;

  return {
    language: 'glsl',
    textures,

    async compile({ glsl, reads }) {
      const program = await linkProgram(signal, gl, heading + glsl.vertex, heading + glsl.fragment);
      const bindSources = textures?.prepare(program, reads);
      const buffer = gl.createBuffer();
      onAbort(signal, () => gl.deleteBuffer(buffer));

      return (block, sources, target, tileCount) => {
        const { width, height } = target ?? canvas;
        gl.useProgram(program);
        gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
        gl.bufferData(gl.UNIFORM_BUFFER, block, gl.DYNAMIC_DRAW);
        bindSources?.(sources);
        gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
        gl.viewport(0, 0, width, height);
        if (!tileCount) gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArrays(gl.TRIANGLES, 0, 6 * tileCount || 3);
      };
    },

    frame(width, height, draw) {
      resizeCanvas(canvas, width, height);
      const shared = gl.canvas;
      resizeCanvas(shared, Math.max(shared.width, width), Math.max(shared.height, height));
      if (gl.drawingBufferColorSpace !== colorSpace) gl.drawingBufferColorSpace = colorSpace;
      draw();
      copy?.clearRect(0, 0, width, height);
      copy?.drawImage(shared, 0, height - shared.height);
    },
  };
}
