export { open } from '../gpu/webgpu.js';
