// Runs in the page before anything else. It watches both GPU APIs, so that a benchmark can wait for
// draws, repeat the painter's, and confine draws to bands of rows.
const BAND_ROWS = 8;
const [WIDTH, HEIGHT] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];

// Pictures are compared, so a shader that reads the date must find the same one in each.
Date.now = () => new Date(2000, 0, 1).getTime();

const meter = window.meter = {
  /** One band in this many is drawn. Infinity draws a single pixel. */
  sparseness: Infinity,
  onWebglDraw() {},
};

function rectangles(sparseness = meter.sparseness) {
  if (sparseness === Infinity) return [[0, 0, 1, 1]];
  const pitch = BAND_ROWS * sparseness;
  return Array.from({ length: Math.floor(HEIGHT / pitch) }, (_, band) =>
    [0, band * pitch + BAND_ROWS * (sparseness >> 1), WIDTH, BAND_ROWS]);
}

function wrap({ prototype }, name, wrapper) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return wrapper(this, () => original.apply(this, args), ...args);
  };
}

for (const Context of [WebGLRenderingContext, WebGL2RenderingContext]) {
  wrap(Context, 'drawArrays', (gl, draw, mode, first, count) => {
    meter.gl = gl;
    meter.onWebglDraw(gl, count);
    if (meter.sparseness === 1) return draw();
    gl.enable(gl.SCISSOR_TEST);
    for (const [x, y, width, height] of rectangles()) {
      gl.scissor(x, y && HEIGHT - y - height, width, height);
      draw();
    }
    gl.disable(gl.SCISSOR_TEST);
  });
}

const sources = new WeakMap();
meter.sourceOf = (shader) => sources.get(shader);
wrap(WebGL2RenderingContext, 'shaderSource', (gl, call, shader, source) => {
  sources.set(shader, source);
  call();
});

if (window.GPUDevice) {
  const remember = (key) => (self, call, ...args) => {
    meter[key] = args.at(-1) ?? self;
    return call();
  };
  wrap(GPUDevice, 'createCommandEncoder', remember('device'));
  wrap(GPURenderPassEncoder, 'setPipeline', remember('pipeline'));
  wrap(GPURenderPassEncoder, 'setBindGroup', remember('group'));
  // Presenting a canvas is no draw call, and the unchanged shader is not charged for it either.
  wrap(GPUCanvasContext, 'getCurrentTexture', (context, call) => {
    if (!meter.isTiming) return call();
    const { device, format } = context.getConfiguration();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const size = [context.canvas.width, context.canvas.height];
    return meter.standIn ??= device.createTexture({ size, format, usage });
  });
  wrap(GPURenderPassEncoder, 'draw', (pass, draw) => {
    if (meter.sparseness === 1) return draw();
    for (const rectangle of rectangles()) {
      pass.setScissorRect(...rectangle);
      draw();
    }
  });
}

meter.finish = async (backend) => {
  const { gl, device } = meter;
  if (backend === 'webgpu') await device.queue.onSubmittedWorkDone();
  else gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
};

let target;

/** Draws what the painter drew last, across the whole window. A page's frames start clear. */
meter.repaint = (backend) => {
  const { gl, device, pipeline, group } = meter;
  if (backend === 'webgl') {
    if (gl.canvas.width !== WIDTH) Object.assign(gl.canvas, { width: WIDTH, height: HEIGHT });
    gl.viewport(0, 0, WIDTH, HEIGHT);
    if (meter.sparseness === 1) gl.clear(gl.COLOR_BUFFER_BIT);
    return gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  target ??= device.createTexture({ size: [WIDTH, HEIGHT], format: 'rgba8unorm', usage });
  const encoder = device.createCommandEncoder();
  const loadOp = meter.sparseness === 1 ? 'clear' : 'load';
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp, storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
};

/** Has the effect draw a frame. */
meter.seek = async (time) => {
  document.body.firstElementChild.setAttribute('time', time);
  await Promise.resolve();
};

/** The canvas as the browser stretches it, in the bands of a sparseness. */
meter.capture = (sparseness) => {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  context.drawImage(document.body.firstElementChild.shadowRoot.querySelector('canvas'),
    0, 0, WIDTH, HEIGHT);
  const bands = sparseness === 1 ? [[0, 0, WIDTH, HEIGHT]] : rectangles(sparseness);
  const data = new Uint8Array(bands.length * bands[0][3] * WIDTH * 4);
  bands.forEach((band, index) =>
    data.set(context.getImageData(...band).data, index * band[3] * WIDTH * 4));
  return { width: WIDTH, height: bands.length * bands[0][3], data };
};
