// Draws a shader off screen and returns its pixels, with none of scrim's own runtime involved.
import { drawWebGl } from './webgl.js';
import { drawWebGpu } from './webgpu.js';

window.paint = async (api, text, scene) => {
  try {
    const bytes = await (api === 'webgpu' ? drawWebGpu : drawWebGl)(text, scene);
    return { pixels: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
  } catch (error) {
    return { error: error.message };
  }
};
