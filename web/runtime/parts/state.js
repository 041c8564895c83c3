export { keepState } from '../gpu/state.js';
