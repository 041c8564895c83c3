// The WebGPU back end.
/** @import { Backend } from './types.js' */
import { listen, onAbort } from '../shared/lifetime.js';
import { prepareWebgpu } from './webgpu-draw.js';

/**
 * The device that all elements of this effect share.
 * @type {{ users: number, opening: Promise<GPUDevice> } | undefined}
 */
let sharedDevice;

/**
 * A device that goes before it has shown anything would only do so again.
 * @type {GPUDeviceLostInfo | undefined}
 */
let earlyLoss;

async function openDevice() {
  if (earlyLoss) throw earlyLoss;
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'low-power' });
  if (!adapter) throw Error('No WebGPU adapter');
  return adapter.requestDevice();
}

/** @param {AbortSignal} signal */
function borrowDevice(signal) {
  const loan = sharedDevice ??= { users: 0, opening: openDevice() };
  loan.users++;
  onAbort(signal, () => {
    if (--loan.users) return;
    sharedDevice = undefined;
    loan.opening.then((device) => device.destroy(), () => {});
  });
  return loan.opening;
}

/** @type {Backend} */
export async function startWebgpu(signal, canvas, view, onLost, onFail) {
  const device = await borrowDevice(signal);

  let hasWorked = false;
  device.lost.then((info) => {
    if (signal.aborted) return;
    if (!hasWorked) earlyLoss = info;
    onLost();
  });
  listen(signal, device, 'uncapturederror', (event) => onFail(event.error));

  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
  const buffer = device.createBuffer({
    size: view.block.byteLength,
    usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });
  context.configure({ device, format, alphaMode: 'premultiplied' });
  onAbort(signal, () => {
    buffer.destroy();
    context.unconfigure();
  });
  const draw = await prepareWebgpu(signal, device, format, buffer, view);

  /** @type {GPUCommandBuffer[]} */
  const commands = [];
  return (width, height) => {
    const isFirst = !commands.length;
    const encoder = device.createCommandEncoder();
    device.queue.writeBuffer(buffer, 0, view.block);
    draw(encoder, context.getCurrentTexture().createView(), width, height);
    commands[0] = encoder.finish();
    device.queue.submit(commands);
    if (isFirst) device.queue.onSubmittedWorkDone().then(() => hasWorked = true, () => {});
  };
}
