// A WebGPU pass that shades its whole target.

/**
 * Rejects with the compiler's messages if it refuses the shader.
 * @param {GPUDevice} device
 * @param {string} vertex
 * @param {string} code
 * @param {GPUTextureFormat} format
 * @param {GPUPipelineLayout | 'auto'} layout
 */
export async function createPipeline(device, vertex, code, format, layout) {
  device.pushErrorScope('validation'); // The messages say more than the error would.
  const module = device.createShaderModule({ code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const error = messages.find(({ type }) => type === 'error');
  if (error) throw Error(`${error.lineNum}: ${error.message}`);
  return device.createRenderPipelineAsync({
    layout,
    vertex: { module: device.createShaderModule({ code: vertex }) },
    fragment: { module, targets: [{ format }] },
  });
}

/**
 * Returns the function that records the pass, reusing one descriptor.
 * @param {GPURenderPipeline} pipeline
 * @param {GPUBindGroup} bindGroup
 */
export function createPass(pipeline, bindGroup) {
  const attachment = /** @type {GPURenderPassColorAttachment} */ ({
    loadOp: 'clear',
    storeOp: 'store',
  });
  const descriptor = { colorAttachments: [attachment] };
  return (/** @type {GPUCommandEncoder} */ encoder, /** @type {GPUTextureView} */ target) => {
    attachment.view = target;
    const pass = encoder.beginRenderPass(descriptor);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup);
    pass.draw(3);
    pass.end();
  };
}
