// The effect's images as WebGPU textures.
/** @import { View } from './types.js' */
import { onAbort } from '../shared/lifetime.js';
import { COVER_WGSL, MIPMAP_WGSL, TEXTURES } from './effect.js';
import { createPass, createPipeline } from './webgpu-pass.js';

/**
 * WebGPU makes no mipmaps of its own, so each level is drawn from the one above.
 * @param {GPUDevice} device
 * @param {GPUTexture} texture
 */
async function drawMipmaps(device, texture) {
  const pipeline = await createPipeline(device, COVER_WGSL, MIPMAP_WGSL, texture.format, 'auto');
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const encoder = device.createCommandEncoder();
  const viewOf = (/** @type {number} */ baseMipLevel) =>
    texture.createView({ baseMipLevel, mipLevelCount: 1 });
  for (let level = 1; level < texture.mipLevelCount; level++) {
    const bindGroup = device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [viewOf(level - 1), sampler].map((resource, binding) => ({ binding, resource })),
    });
    createPass(pipeline, bindGroup)(encoder, viewOf(level));
  }
  device.queue.submit([encoder.finish()]);
}

/**
 * Resolves to each texture's view followed by its sampler.
 * @param {AbortSignal} signal
 * @param {GPUDevice} device
 * @param {View} view
 */
export async function loadWebgpuTextures(signal, device, view) {
  /** @type {Record<string, GPUAddressMode>} */
  const wraps = { repeat: 'repeat', clamp: 'clamp-to-edge', mirror: 'mirror-repeat' };
  const images = await view.images?.() ?? [];

  const pairs = images.map(async (image, index) => {
    const { filter, wrap } = TEXTURES[index];
    const size = [image.width, image.height];
    const texture = device.createTexture({
      size,
      format: 'rgba8unorm',
      mipLevelCount: filter === 'mipmap' ? 32 - Math.clz32(Math.max(...size)) : 1,
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST
        | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    device.queue.copyExternalImageToTexture({ source: image }, { texture }, size);
    image.close();
    if (texture.mipLevelCount > 1) await drawMipmaps(device, texture);

    const blend = filter === 'nearest' ? 'nearest' : 'linear';
    const sampler = device.createSampler({
      addressModeU: wraps[wrap],
      addressModeV: wraps[wrap],
      minFilter: blend,
      magFilter: blend,
      mipmapFilter: blend,
    });
    const pair = [texture.createView(), sampler];
    onAbort(signal, () => texture.destroy());
    return pair;
  });
  return (await Promise.all(pairs)).flat();
}
