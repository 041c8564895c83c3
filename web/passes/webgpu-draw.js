// Draws a frame in several passes on WebGPU. Stands in for runtime/webgpu-draw.js.
/** @import { View } from '../runtime/types.js' */
import { forView } from '../runtime/style.js';
import { createPipeline } from '../runtime/webgpu-pass.js';
import { loadWebgpuTextures } from '../runtime/webgpu-textures.js';
import { onAbort } from '../shared/lifetime.js';
import { followLayout } from '../passes/layout.js';
import { STAGES } from '../passes/stages.js';

/** @param {boolean} [hasFloats] */
const layerFormat = (hasFloats) => hasFloats ? 'rgba32float' : 'rgba8unorm';

/**
 * The block comes first, then a texture and a sampler for each image and for the layer, if any.
 * @param {GPUDevice} device
 * @param {number} ownCount the bindings before the layer's
 * @param {number} [reads]
 */
function createStageLayout(device, ownCount, reads) {
  const entries = Array.from({ length: ownCount + (reads == null ? 0 : 2) }, (_, binding) => {
    const holdsFloats = binding === ownCount && STAGES[reads ?? 0].hasFloats;
    const kind = binding ? (binding % 2 ? 'texture' : 'sampler') : 'buffer';
    return {
      binding,
      visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT,
      [kind]: holdsFloats ? { sampleType: 'unfilterable-float' } : {},
    };
  });
  return device.createBindGroupLayout({ entries });
}

/**
 * @param {AbortSignal} signal
 * @param {GPUDevice} device
 * @param {GPUTextureFormat} format
 * @param {GPUBuffer} buffer
 * @param {View} view
 */
export async function prepareWebgpu(signal, device, format, buffer, view) {
  const own = [{ buffer }, ...await loadWebgpuTextures(signal, device, view)];
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const layouts = STAGES.map(({ reads }) => createStageLayout(device, own.length, reads));
  const pipelines = await Promise.all(STAGES.map(({ wgsl, layer, hasFloats }, index) =>
    createPipeline(device, wgsl.vertex, forView(view, wgsl.fragment),
      layer ? layerFormat(hasFloats) : format,
      device.createPipelineLayout({ bindGroupLayouts: [layouts[index]] }))));

  /** @type {(GPUTexture | undefined)[]} */
  let layers = [];
  /** @type {(GPUTextureView | undefined)[]} */
  let targets;
  /** @type {GPUBindGroup[]} */
  let groups;
  const freeLayers = () => layers.forEach((layer) => layer?.destroy());
  onAbort(signal, freeLayers);

  const startFrame = followLayout(view, true, (sizes) => {
    freeLayers();
    layers = STAGES.map(({ layer, hasFloats }, index) => layer && device.createTexture({
      size: sizes[index],
      format: layerFormat(hasFloats),
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
    }));
    targets = layers.map((layer) => layer?.createView());
    groups = STAGES.map(({ reads }, index) => {
      const layer = targets[reads ?? -1];
      const resources = layer ? [...own, layer, sampler] : own;
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      return device.createBindGroup({ layout: layouts[index], entries });
    });
    device.queue.writeBuffer(buffer, 0, view.block);
  });

  const attachment = /** @type {GPURenderPassColorAttachment} */ ({
    loadOp: 'clear',
    storeOp: 'store',
  });
  const descriptor = { colorAttachments: [attachment] };

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {GPUTextureView} canvas
   * @param {number} width
   * @param {number} height
   */
  return (encoder, canvas, width, height) => {
    const vertices = startFrame(width, height);
    let pass;
    for (let index = 0; index < STAGES.length; index++) {
      if (!vertices[index]) continue;
      // The fill and the tiles share the canvas's pass.
      attachment.view = targets[index] ?? canvas;
      pass ??= encoder.beginRenderPass(descriptor);
      pass.setPipeline(pipelines[index]);
      pass.setBindGroup(0, groups[index]);
      pass.draw(vertices[index]);
      if (targets[index]) pass = pass.end();
    }
    pass?.end();
  };
}
