export { createExecutor } from '../gpu/executor.js';
