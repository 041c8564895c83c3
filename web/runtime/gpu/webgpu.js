// The WebGPU back end.
/** @import { Backend, Options } from './types.js' */
/** @import { openTextures as OpenTextures } from './webgpu-textures.js' */
import { listen, onAbort } from '../../shared/lifetime.js';
import { resizeCanvas } from './canvas.js';
import { borrowDevice, loan } from './webgpu-device.js';
import { createRecorder } from './webgpu-recorder.js';

/**
 * Rejects with the compiler's first message if it refuses a shader.
 * @param {GPUDevice} device
 * @param {string[]} stages
 * @param {GPUBindGroupLayout} layout
 * @param {GPUTextureFormat} format
 */
async function createPipeline(device, stages, layout, format) {
  device.pushErrorScope('validation'); // The messages say more than its error would.
  const [vertex, fragment] = stages.map((code) => device.createShaderModule({ code }));
  device.popErrorScope().catch(() => {});
  try {
    return await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module: vertex },
      fragment: { module: fragment, targets: [{ format }] },
    });
  } catch (cause) {
    const { messages } = await fragment.getCompilationInfo();
    const error = messages.find(({ type }) => type === 'error');
    throw error ? Error(`${error.lineNum}: ${error.message}`) : cause;
  }
}

/**
 * @param {AbortSignal} signal
 * @param {HTMLCanvasElement} canvas
 * @param {Options} options
 * @param {typeof OpenTextures} [openTextures]
 * @returns {Promise<Backend>}
 */
export async function open(signal, canvas, options, openTextures) {
  const { isLegible, isKeyed = false, colorSpace, onLost, onFail } = options;
  const device = await borrowDevice();
  listen(signal, device, 'scrim-lost', onLost);
  listen(signal, device, 'uncapturederror', (event) => onFail(event.error));

  const canvasFormat = navigator.gpu.getPreferredCanvasFormat();
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
  context.configure({ device, format: canvasFormat, colorSpace, alphaMode: 'premultiplied' });
  onAbort(signal, () => context.unconfigure());
  const recorder = createRecorder(device);
  const textures = openTextures?.(device, recorder);
  const switches = `\nconst is_legible = ${isLegible}; const is_keyed = ${isKeyed};`;
  /** @type {GPUTextureView} */
  let canvasView;

  return {
    language: 'wgsl',
    textures,
    flush: recorder.submit,

    async compile({ wgsl, reads }, format) {
      const sampling = textures?.prepare(reads);
      const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
      const layout = device.createBindGroupLayout({
        entries: [{ buffer: {} }, ...sampling?.layout ?? []]
          .map((entry, binding) => ({ binding, visibility, ...entry })),
      });
      const stages = [wgsl.vertex, wgsl.fragment + switches];
      const pipeline = await createPipeline(device, stages, layout,
        format && textures ? textures.formats[format] : canvasFormat);
      const buffer = device.createBuffer({
        size: wgsl.floats * 4,
        usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
      });
      onAbort(signal, () => buffer.destroy());

      return (block, sources, target, tileCount) => {
        device.queue.writeBuffer(buffer, 0, block);
        const resources = [{ buffer }, ...sampling?.resources(sources) ?? []];
        recorder.draw(pipeline, layout, resources, target?.view ?? canvasView, tileCount);
      };
    },

    frame(width, height, draw) {
      resizeCanvas(canvas, width, height);
      canvasView = context.getCurrentTexture().createView();
      draw();
      recorder.submit();
      if (!loan.hasWorked) {
        device.queue.onSubmittedWorkDone().then(() => loan.hasWorked = true, () => {});
      }
    },
  };
}
