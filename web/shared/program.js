// Compiles WebGL programs without stalling the page.
import { onAbort } from './lifetime.js';

/**
 * Rejects with the driver's messages if it refuses the program, which lasts until the abort.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 */
export async function linkProgram(signal, gl, vertex, fragment) {
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, isFragment) => {
    const type = isFragment ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER;
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader); // It goes when the program does.
    return shader;
  });
  gl.linkProgram(program);
  onAbort(signal, () => gl.deleteProgram(program));

  while (parallel && gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw Error(gl.getShaderInfoLog(shaders[1]) || `${gl.getProgramInfoLog(program)}`);
  }
  return program;
}
