// Targets and images as WebGL textures.
/** @import { Picture, Read, Surface, Textures } from './types.js' */
import { onAbort } from '../../shared/lifetime.js';

/**
 * @typedef {object} Handles
 * @property {WebGLTexture} texture
 * @property {WebGLFramebuffer} framebuffer
 * @property {boolean} canFilter
 * @property {number} mipmappedAt the `drawnAt` that its mipmaps show
 * @typedef {Surface & Handles} WebglSurface
 */

/**
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {Read} read
 */
function createSampler(signal, gl, { filter, wrap }) {
  const filters = { mipmap: gl.LINEAR_MIPMAP_LINEAR, linear: gl.LINEAR, nearest: gl.NEAREST };
  const wraps = { repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT };
  const sampler = gl.createSampler();
  onAbort(signal, () => gl.deleteSampler(sampler));
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filters[filter]);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER,
    filter === 'nearest' ? gl.NEAREST : gl.LINEAR);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wraps[wrap]);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wraps[wrap]);
  return sampler;
}

/**
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 */
export function openTextures(signal, gl) {
  const formats = { bytes: gl.RGBA8, halves: gl.RGBA16F, floats: gl.RGBA32F, distances: gl.R16F };
  const canDrawFloats = !!gl.getExtension('EXT_color_buffer_float');
  const canFilterFloats = !!gl.getExtension('OES_texture_float_linear');

  return {
    canDrawFloats,
    largestSide: gl.getParameter(gl.MAX_TEXTURE_SIZE),

    /** @type {(...shape: Parameters<Textures['create']>) => WebglSurface} */
    create(format, width, height, hasMipmaps) {
      if (!canDrawFloats && (format === 'floats' || format === 'halves')) {
        throw Error('This GPU cannot draw into floats');
      }
      const texture = gl.createTexture();
      const framebuffer = gl.createFramebuffer();
      const levels = hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1;
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, levels, formats[format], width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      const free = () => {
        gl.deleteFramebuffer(framebuffer);
        gl.deleteTexture(texture);
      };
      const canFilter = format !== 'floats' || canFilterFloats;
      return { width, height, texture, framebuffer, canFilter, drawnAt: 0, mipmappedAt: 0, free };
    },

    /**
     * @param {WebglSurface} surface
     * @param {Picture} picture
     * @param {boolean} flips
     */
    upload({ texture }, { source, floats, width, height, isPremultiplied = false }, flips) {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flips);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, isPremultiplied);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, floats ? gl.RED : gl.RGBA,
        floats ? gl.FLOAT : gl.UNSIGNED_BYTE, /** @type {any} */ (floats ?? source));
    },

    /**
     * @param {WebglSurface} from
     * @param {WebglSurface} to
     */
    copy(from, to) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, from.framebuffer);
      gl.bindTexture(gl.TEXTURE_2D, to.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, Math.min(from.width, to.width),
        Math.min(from.height, to.height));
    },

    /**
     * Returns the function that binds what the program reads.
     * @param {WebGLProgram} program
     * @param {Read[]} reads
     */
    prepare(program, reads) {
      gl.useProgram(program);
      const samplers = reads.map((read, unit) => {
        gl.uniform1i(gl.getUniformLocation(program, `texture${unit}`), unit);
        return createSampler(signal, gl, read);
      });

      return (/** @type {WebglSurface[]} */ sources) => sources.forEach((source, unit) => {
        const { filter } = reads[unit];
        if (filter !== 'nearest' && !source.canFilter) throw Error('This GPU cannot filter floats');
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, source.texture);
        gl.bindSampler(unit, samplers[unit]);
        if (filter === 'mipmap' && source.mipmappedAt !== source.drawnAt) {
          gl.generateMipmap(gl.TEXTURE_2D);
          source.mipmappedAt = source.drawnAt;
        }
      });
    },
  };
}
