// The effect's images as WebGL textures.
/** @import { View } from './types.js' */
import { onAbort } from '../shared/lifetime.js';
import { TEXTURES } from './effect.js';

/**
 * Resolves to the function that binds texture i to unit i.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {View} view
 * @param {WebGLProgram[]} programs
 * @returns {Promise<(() => void) | undefined>}
 */
export async function loadWebglTextures(signal, gl, view, programs) {
  const filters = { mipmap: gl.LINEAR_MIPMAP_LINEAR, linear: gl.LINEAR, nearest: gl.NEAREST };
  const wraps = { repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT };
  const images = await view.images?.() ?? [];

  const textures = images.map((image, unit) => {
    const { filter, wrap } = TEXTURES[unit];
    const texture = gl.createTexture();
    onAbort(signal, () => gl.deleteTexture(texture));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    image.close();
    if (filter === 'mipmap') gl.generateMipmap(gl.TEXTURE_2D);
    if (filter === 'nearest') gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filters[filter]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[wrap]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[wrap]);
    for (const program of programs) {
      gl.useProgram(program);
      gl.uniform1i(gl.getUniformLocation(program, `texture${unit}`), unit);
    }
    return texture;
  });

  return () => {
    for (let unit = 0; unit < textures.length; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, textures[unit]);
    }
  };
}
