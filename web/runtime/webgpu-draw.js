// Draws a frame in one pass on WebGPU.
/** @import { View } from './types.js' */
import { FRAGMENT_WGSL, VERTEX_WGSL } from './effect.js';
import { forView } from './style.js';
import { createPass, createPipeline } from './webgpu-pass.js';
import { loadWebgpuTextures } from './webgpu-textures.js';

/**
 * @param {AbortSignal} signal
 * @param {GPUDevice} device
 * @param {GPUTextureFormat} format
 * @param {GPUBuffer} buffer
 * @param {View} view
 * @returns {Promise<(encoder: GPUCommandEncoder, target: GPUTextureView, width: number,
 *   height: number) => void>}
 */
export async function prepareWebgpu(signal, device, format, buffer, view) {
  const resources = [{ buffer }, ...await loadWebgpuTextures(signal, device, view)];

  // An automatic layout would leave out the sampler of a texture that is only fetched from.
  const layout = device.createBindGroupLayout({
    entries: resources.map((_, binding) => ({
      binding,
      visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT,
      [binding ? (binding % 2 ? 'texture' : 'sampler') : 'buffer']: {},
    })),
  });
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
  const code = forView(view, FRAGMENT_WGSL);
  const pipeline = await createPipeline(device, VERTEX_WGSL, code, format, pipelineLayout);
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return createPass(pipeline, device.createBindGroup({ layout, entries }));
}
