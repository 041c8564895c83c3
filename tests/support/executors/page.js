import { createExecutor } from '../../../web/runtime/gpu/executor.js';
import { keepState } from '../../../web/runtime/gpu/state.js';
import { keepSurfaces } from '../../../web/runtime/gpu/surfaces.js';
import * as webglTextures from '../../../web/runtime/gpu/webgl-textures.js';
import * as webgl from '../../../web/runtime/gpu/webgl.js';
import * as webgpuTextures from '../../../web/runtime/gpu/webgpu-textures.js';
import * as webgpu from '../../../web/runtime/gpu/webgpu.js';

const BACKENDS = {
  webgl: { ...webgl, ...webglTextures },
  webgpu: { ...webgpu, ...webgpuTextures },
};

const USUAL_FRAME = { coarseness: 1, isExact: false, limit: 0, mostSteps: Infinity };

function toPicture({ width, height, data }, isBottomUp) {
  const pixels = new ImageData(new Uint8ClampedArray(data), width, height);
  const options = { premultiplyAlpha: 'none', ...isBottomUp && { imageOrientation: 'flipY' } };
  return createImageBitmap(pixels, options).then((source) => ({ source, width, height }));
}

// Stretched as a page shows it, and premultiplied.
function readBack(canvas, [width, height]) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const bytes = Uint8Array.from(data, (byte, i) =>
    i % 4 < 3 ? byte * data[i | 3] / 255 + 0.5 : byte);
  return { width, height, data: bytes.toBase64() };
}

globalThis.drawFrames = async (backend, graph, frames, options) => {
  const life = new AbortController();
  const canvas = document.createElement('canvas');
  let failure;
  const onFail = (cause) => failure = cause ?? 'The GPU was lost';
  try {
    const parts = { ...BACKENDS[backend], keepSurfaces, ...graph.hasState && { keepState } };
    const draw = await createExecutor(parts)(life.signal, canvas, graph,
      { isLegible: false, onLost: onFail, onFail, ...options });
    const drawn = [];
    for (const frame of frames) {
      const pictures = await Promise.all((frame.pictures ?? [])
        .map((picture, index) => toPicture(picture, graph.images[index].isBottomUp)));
      const { time } = draw({ ...USUAL_FRAME, ...frame, pictures });
      if (!frame.isUnseen) drawn.push({ ...readBack(canvas, frame.values.resolution), time });
    }
    if (failure) throw Error(failure.message ?? failure);
    return drawn;
  } finally {
    life.abort();
  }
};
