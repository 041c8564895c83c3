// Gathers draws into as few render passes and submissions as it can.

/** @param {GPUDevice} device */
export function createRecorder(device) {
  /** @type {GPUCommandEncoder | undefined} */
  let commands;
  /** @type {GPURenderPassEncoder | undefined} */
  let pass;
  /** @type {GPUTextureView | undefined} */
  let passTarget;

  /** The encoder, outside any render pass. */
  function encoder() {
    pass?.end();
    pass = undefined;
    return commands ??= device.createCommandEncoder();
  }

  return {
    encoder,

    /**
     * Tiles go over what is there, and anything else replaces it.
     * @param {GPURenderPipeline} pipeline
     * @param {GPUBindGroupLayout} layout
     * @param {GPUBindingResource[]} resources
     * @param {GPUTextureView} view
     */
    draw(pipeline, layout, resources, view, tileCount = 0) {
      if (!pass || !tileCount || view !== passTarget) {
        const loadOp = tileCount ? 'load' : 'clear';
        pass = encoder()
          .beginRenderPass({ colorAttachments: [{ view, loadOp, storeOp: 'store' }] });
        passTarget = view;
      }
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
      pass.draw(6 * tileCount || 3);
    },

    submit() {
      if (commands) device.queue.submit([encoder().finish()]);
      commands = undefined;
    },
  };
}
