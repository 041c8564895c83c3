export { keepSurfaces } from '../gpu/surfaces.js';
