export { openTextures } from '../gpu/webgl-textures.js';
