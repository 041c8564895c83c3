// Runs in the page before anything else: counts GPU work, and hands the frame clock to the test.
(() => {
  const spy = window.spy = {
    draws: 0,
    contexts: [],
    devices: [],
    block: [],
    errors: [],
    events: [],
    warnings: [],
  };

  /** Calls `after(result, ...arguments)` with each call of a method. */
  function watch(type, method, after) {
    const original = window[type]?.prototype[method];
    if (!original) return;
    window[type].prototype[method] = function (...args) {
      const result = original.apply(this, args);
      after.call(this, result, ...args);
      return result;
    };
  }
  function upload(data) {
    spy.block = [...data];
  }
  watch('WebGL2RenderingContext', 'drawArrays', () => spy.draws++);
  watch('GPURenderPassEncoder', 'draw', () => spy.draws++);
  watch('WebGL2RenderingContext', 'bufferData', (_, target, data) => upload(data));
  watch('GPUQueue', 'writeBuffer', (_, buffer, offset, data) => upload(data));
  watch('HTMLCanvasElement', 'getContext', (gl, kind) =>
    gl && kind === 'webgl2' && spy.contexts.push(gl));
  watch('GPUAdapter', 'requestDevice', async (opening) => spy.devices.push(await opening));

  // The page's one device stays, so what counts is the canvases that use it.
  const configured = new Set();
  watch('GPUCanvasContext', 'configure', function () {
    configured.add(this);
  });
  watch('GPUCanvasContext', 'unconfigure', function () {
    configured.delete(this);
  });
  spy.alive = () => spy.contexts.filter((gl) => !gl.isContextLost()).length + configured.size;

  /** A uniform of the last draw, which was that of the element `e`. */
  spy.value = (name, lanes = 1) => {
    const start = spy.layouts[window.e.localName][window.e.dataset.backend][name];
    return lanes > 1 ? spy.block.slice(start, start + lanes) : spy.block[start];
  };
  console.warn = (text) => spy.warnings.push(text);

  addEventListener('error', (event) => spy.errors.push(event.message));
  addEventListener('unhandledrejection', (event) => spy.errors.push(`${event.reason}`));
  addEventListener('securitypolicyviolation', (event) => spy.errors.push(event.violatedDirective));
  addEventListener('scrim-error', ({ detail }) =>
    spy.events.push(`${detail.backend}: ${detail.cause.message}`));

  const realFrame = requestAnimationFrame.bind(window);
  /** Waits for real frames, by which every observer has reported. */
  spy.settle = async () => {
    for (let i = 0; i < 3; i++) await new Promise(realFrame);
  };
  if (location.search === '?real-clock') return;

  const waiting = spy.waiting = new Map();
  let lastId = 0;
  let now = 1000;
  window.requestAnimationFrame = (callback) => waiting.set(++lastId, callback) && lastId;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  /** Runs frames that are `gap` milliseconds apart, and returns how many draws they made. */
  spy.run = (frames, gap = 1000 / 60) => {
    const before = spy.draws;
    for (let i = 0; i < frames; i++) {
      now += gap;
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
    }
    return spy.draws - before;
  };
})();
