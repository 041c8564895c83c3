export { openTextures } from '../gpu/webgpu-textures.js';
