// The WebGL 2 back end.
/** @import { Backend } from './types.js' */
import { listen, onAbort } from '../shared/lifetime.js';
import { prepareWebgl } from './webgl-draw.js';

/** @param {HTMLCanvasElement} canvas */
const openContext = (canvas) => canvas.getContext('webgl2', { antialias: false, depth: false });

/** @param {WebGL2RenderingContext | null | undefined} gl */
const closeContext = (gl) => gl?.getExtension('WEBGL_lose_context')?.loseContext();

/** @type {Backend} */
export async function startWebgl(signal, canvas, view, onLost) {
  // Browsers allow a page 16 contexts. Past the first few, the elements of all effects take turns
  // on one, and copy what they drew.
  const OWN_CONTEXTS = 8;
  /** @type {{ users: number, gl?: WebGL2RenderingContext | null }} */
  const pool = /** @type {any} */ (window)[Symbol.for('scrim.webgl')] ??= { users: 0 };
  const copy = pool.users++ >= OWN_CONTEXTS && canvas.getContext('2d');
  if (copy && pool.gl?.isContextLost() !== false) {
    pool.gl = openContext(document.createElement('canvas'));
  }
  const gl = copy ? pool.gl : openContext(canvas);
  onAbort(signal, () => {
    if (!copy) closeContext(gl);
    if (!--pool.users) closeContext(pool.gl);
  });
  if (!gl) throw Error('No WebGL 2 context');

  const surface = gl.canvas;
  const buffer = gl.createBuffer();
  onAbort(signal, () => gl.deleteBuffer(buffer));
  listen(signal, surface, 'webglcontextlost', onLost);
  const draw = await prepareWebgl(signal, gl, view);

  return (width, height) => {
    if (surface.width < width) surface.width = width;
    if (surface.height < height) surface.height = height;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, view.block, gl.DYNAMIC_DRAW);
    gl.clear(gl.COLOR_BUFFER_BIT);
    draw(width, height);
    if (copy) {
      copy.clearRect(0, 0, width, height);
      copy.drawImage(surface, 0, height - surface.height);
    }
  };
}
