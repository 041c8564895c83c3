// Draws a frame in several passes on WebGL. Stands in for runtime/webgl-draw.js.
/** @import { View } from '../runtime/types.js' */
import { forView } from '../runtime/style.js';
import { loadWebglTextures } from '../runtime/webgl-textures.js';
import { onAbort } from '../shared/lifetime.js';
import { linkProgram } from '../shared/program.js';
import { followLayout } from '../passes/layout.js';
import { IMAGE_COUNT, STAGES } from '../passes/stages.js';

/**
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {boolean} [hasFloats]
 */
function createWebglLayer(signal, gl, hasFloats) {
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  onAbort(signal, () => {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  });

  const resize = (/** @type {number[]} */ [width, height]) => {
    const filter = hasFloats ? gl.NEAREST : gl.LINEAR;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, hasFloats ? gl.RGBA32F : gl.RGBA8, width, height, 0, gl.RGBA,
      hasFloats ? gl.FLOAT : gl.UNSIGNED_BYTE, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  };
  return { texture, framebuffer, resize };
}

/**
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {View} view
 */
export async function prepareWebgl(signal, gl, view) {
  const programs = await Promise.all(STAGES.map(({ glsl }) =>
    linkProgram(signal, gl, glsl.vertex, forView(view, glsl.fragment))));
  const bindTextures = await loadWebglTextures(signal, gl, view, programs);
  for (const program of programs) {
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, `texture${IMAGE_COUNT}`), IMAGE_COUNT);
  }

  const layers = STAGES.map(({ layer, hasFloats }) =>
    layer && createWebglLayer(signal, gl, hasFloats));
  const canFollowRules = !STAGES.some(({ hasFloats }) => hasFloats)
    || !!gl.getExtension('EXT_color_buffer_float');
  /** @type {number[][]} */
  let sizes;
  const startFrame = followLayout(view, canFollowRules, (newSizes) => {
    sizes = newSizes;
    layers.forEach((layer, index) => layer?.resize(sizes[index]));
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, view.block);
  });

  return (/** @type {number} */ width, /** @type {number} */ height) => {
    const vertices = startFrame(width, height);
    bindTextures?.();
    gl.activeTexture(gl.TEXTURE0 + IMAGE_COUNT);
    for (let index = 0; index < STAGES.length; index++) {
      if (!vertices[index]) continue;
      const { reads } = STAGES[index];
      gl.bindFramebuffer(gl.FRAMEBUFFER, layers[index]?.framebuffer ?? null);
      gl.bindTexture(gl.TEXTURE_2D, reads == null ? null : layers[reads]?.texture ?? null);
      gl.useProgram(programs[index]);
      gl.viewport(0, 0, sizes[index][0], sizes[index][1]);
      gl.drawArrays(gl.TRIANGLES, 0, vertices[index]);
    }
  };
}
