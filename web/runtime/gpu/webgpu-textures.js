// Targets and images as WebGPU textures.
/** @import { Picture, Read, Surface, Textures } from './types.js' */
/** @import { createRecorder } from './webgpu-recorder.js' */
import MIPMAP_WGSL from './mipmap.wgsl';

/**
 * @typedef {object} Handles
 * @property {GPUTexture} texture
 * @property {GPUTextureView} view of its first level, to draw into
 * @property {GPUTextureView} whole
 * @property {number} mipmappedAt the `drawnAt` that its mipmaps show
 * @typedef {Surface & Handles} WebgpuSurface
 * @typedef {ReturnType<typeof createRecorder>} Recorder
 */

const FORMATS = /** @type {const} */ ({
  bytes: 'rgba8unorm', halves: 'rgba16float', floats: 'rgba32float', distances: 'r16float',
});

const WRAPS = /** @type {const} */ ({
  repeat: 'repeat', clamp: 'clamp-to-edge', mirror: 'mirror-repeat',
});

/**
 * @param {GPUTexture} texture
 * @param {number} baseMipLevel
 */
const levelOf = (texture, baseMipLevel) => texture.createView({ baseMipLevel, mipLevelCount: 1 });

/**
 * @param {GPUDevice} device
 * @param {Pick<Read, 'filter' | 'wrap'>} read
 */
function createSampler(device, { filter, wrap }) {
  const blend = filter === 'nearest' ? filter : 'linear';
  return device.createSampler({
    addressModeU: WRAPS[wrap],
    addressModeV: WRAPS[wrap],
    minFilter: blend,
    magFilter: blend,
    mipmapFilter: blend,
    lodMaxClamp: filter === 'mipmap' ? undefined : 0,
  });
}

/**
 * WebGPU makes no mipmaps of its own. Returns the function that draws each from the one above.
 * @param {GPUDevice} device
 * @param {Recorder} recorder
 */
function prepareMipmaps(device, recorder) {
  /** @type {Record<string, GPURenderPipeline>} */
  const pipelines = {};
  const sampler = createSampler(device, { filter: 'linear', wrap: 'clamp' });

  const createPipeline = (/** @type {GPUTextureFormat} */ format) => {
    const module = device.createShaderModule({ code: MIPMAP_WGSL });
    const fragment = { module, targets: [{ format }] };
    return device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment });
  };

  return (/** @type {GPUTexture} */ texture) => {
    const pipeline = pipelines[texture.format] ??= createPipeline(texture.format);
    for (let level = 1; level < texture.mipLevelCount; level++) {
      const resources = [levelOf(texture, level - 1), sampler];
      recorder.draw(pipeline, pipeline.getBindGroupLayout(0), resources, levelOf(texture, level));
    }
  };
}

/**
 * @param {GPUDevice} device
 * @param {Recorder} recorder
 */
export function openTextures(device, recorder) {
  const canFilterFloats = device.features.has('float32-filterable');
  const drawMipmaps = prepareMipmaps(device, recorder);

  return {
    formats: FORMATS,
    canDrawFloats: true,
    largestSide: device.limits.maxTextureDimension2D,

    /** @type {(...shape: Parameters<Textures['create']>) => WebgpuSurface} */
    create(format, width, height, hasMipmaps) {
      const texture = device.createTexture({
        size: [width, height],
        format: FORMATS[format],
        mipLevelCount: hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1,
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT
          | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST,
      });
      const free = () => {
        recorder.submit(); // What was recorded may still use it.
        texture.destroy();
      };
      const views = { view: levelOf(texture, 0), whole: texture.createView() };
      return { width, height, texture, ...views, drawnAt: 0, mipmappedAt: 0, free };
    },

    /**
     * @param {WebgpuSurface} surface
     * @param {Picture} picture
     * @param {boolean} flipY
     */
    upload({ texture }, { source, floats, width, height, isPremultiplied }, flipY) {
      const size = [width, height];
      if (source) {
        const destination = { texture, premultipliedAlpha: isPremultiplied };
        device.queue.copyExternalImageToTexture({ source, flipY }, destination, size);
      } else if (floats) {
        const halves = new Float16Array(floats);
        device.queue.writeTexture({ texture }, halves, { bytesPerRow: 2 * width }, size);
      }
    },

    /**
     * @param {WebgpuSurface} from
     * @param {WebgpuSurface} to
     */
    copy(from, to) {
      recorder.encoder().copyTextureToTexture({ texture: from.texture }, { texture: to.texture },
        [Math.min(from.width, to.width), Math.min(from.height, to.height)]);
    },

    /**
     * Each read takes two bindings: its texture, then its sampler.
     * @param {Read[]} reads
     */
    prepare(reads) {
      const samplers = reads.map((read) => createSampler(device, read));
      return {
        /** @type {object[]} */
        layout: reads.flatMap(({ filter }) => [
          { texture: { sampleType: filter === 'nearest' ? 'unfilterable-float' : 'float' } },
          { sampler: { type: filter === 'nearest' ? 'non-filtering' : 'filtering' } },
        ]),

        resources: (/** @type {WebgpuSurface[]} */ sources) => sources.flatMap((source, index) => {
          const { filter } = reads[index];
          const canFilter = canFilterFloats || source.texture.format !== FORMATS.floats;
          if (filter !== 'nearest' && !canFilter) {
            throw Error('This GPU cannot filter floats');
          }
          if (filter === 'mipmap' && source.mipmappedAt !== source.drawnAt) {
            drawMipmaps(source.texture);
            source.mipmappedAt = source.drawnAt;
          }
          return [source.whole, samplers[index]];
        }),
      };
    },
  };
}
