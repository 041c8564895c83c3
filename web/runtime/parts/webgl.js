export { open } from '../gpu/webgl.js';
