// One triangle on WebGPU, for WGSL whose bindings are in group 0. A module may bring its own vertex
// stage: the scene then gives `vertices`, and may give a `clear` colour and `rowsFromTop`.
import { textureLevels, uniformValue } from './inputs.js';

const VERTEX = `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
}`;
const FORMAT = 'rgba8unorm';
const ROW_ALIGNMENT = 256;
const roundUp = (number, step) => Math.ceil(number / step) * step;

let opened;

async function openDevice() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.lost.then(() => opened = undefined);
  return { device, vertex: device.createShaderModule({ code: VERTEX }) };
}

function uniformBuffer(device, text, scene) {
  const struct = /var<uniform>\s*\w+\s*:\s*(\w+)/.exec(text)?.[1];
  const members = new RegExp(`struct ${struct}\\s*{([^}]*)}`).exec(text)?.[1] ?? '';
  const bytes = new ArrayBuffer(4096);
  let offset = 0;
  for (const [, name, type] of members.replace(/\/\/.*/g, '').matchAll(/(\w+)\s*:\s*([\w<>]+)/g)) {
    const lanes = Number(/^vec(\d)/.exec(type)?.[1] ?? 1);
    const Numbers = /[iu](32>?)?$/.test(type) ? Int32Array : Float32Array;
    offset = roundUp(offset, lanes === 3 ? 4 : lanes);
    new Numbers(bytes).set(uniformValue(name, lanes, members, scene), offset);
    offset += lanes;
  }
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytes.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

function textureView(device, name, scene) {
  const levels = textureLevels(name, scene);
  const texture = device.createTexture({
    size: [levels[0].width, levels[0].height],
    format: FORMAT,
    mipLevelCount: levels.length,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  levels.forEach(({ data, ...size }, mipLevel) =>
    device.queue.writeTexture({ texture, mipLevel }, data, { bytesPerRow: size.width * 4 }, size));
  return texture.createView();
}

/** Entries that serve for both the group and its layout. */
function bindings(device, text, scene) {
  const sampler = device.createSampler({
    addressModeU: 'repeat',
    addressModeV: 'repeat',
    magFilter: 'linear',
    minFilter: 'linear',
    mipmapFilter: 'linear',
  });
  const declarations = text.matchAll(/@binding\((\d+)\)[^;]*?var(?:<uniform>)?\s+(\w+)\s*:\s*(\w+)/g);
  const entry = (name, type) => {
    if (type === 'sampler') return { sampler: {}, resource: sampler };
    if (type === 'texture_2d') return { texture: {}, resource: textureView(device, name, scene) };
    return { buffer: {}, resource: { buffer: uniformBuffer(device, text, scene) } };
  };
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  return Array.from(declarations, ([, binding, name, type]) =>
    ({ ...entry(name, type), binding: Number(binding), visibility }));
}

function drawTo({ device, vertex }, buffer, bytesPerRow, text, scene) {
  const size = [scene.width, scene.height];
  const entries = bindings(device, text, scene);
  const layout = device.createBindGroupLayout({ entries });
  const texture = device.createTexture({
    size,
    format: FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const module = device.createShaderModule({ code: text });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [
      { view: texture.createView(), loadOp: 'clear', clearValue: scene.clear, storeOp: 'store' },
    ],
  });
  pass.setPipeline(device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    vertex: { module: scene.vertices ? module : vertex },
    fragment: { module, targets: [{ format: FORMAT }] },
  }));
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.draw(scene.vertices ?? 3);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
  device.queue.submit([encoder.finish()]);
  texture.destroy();
}

export async function drawWebGpu(text, scene) {
  const gpu = await (opened ??= openDevice());
  const row = scene.width * 4;
  const stride = roundUp(row, ROW_ALIGNMENT);
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = gpu.device.createBuffer({ size: stride * scene.height, usage });
  gpu.device.pushErrorScope('validation');
  drawTo(gpu, buffer, stride, text, scene);
  const error = await gpu.device.popErrorScope();
  if (error) throw new Error(error.message);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange()).filter((_, index) => index % stride < row);
  buffer.destroy();
  return bytes;
}
