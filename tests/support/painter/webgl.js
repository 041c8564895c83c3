// One triangle on WebGL 2, or on WebGL 1 for a shader that needs an extension of that.
import { flipRows, textureLevels, uniformValue } from './inputs.js';

const contexts = {};

function context(kind) {
  if (contexts[kind]?.isContextLost() === false) return contexts[kind];
  const gl = new OffscreenCanvas(1, 1).getContext(kind, { antialias: false, depth: false });
  gl.getExtension('OES_standard_derivatives');
  gl.getExtension('EXT_shader_texture_lod');
  gl.disable(gl.DITHER);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 2, 0, 0, 2]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return contexts[kind] = gl;
}

/** Gives every vec2 varying of the fragment shader the position from 0 to 1. */
function vertexShader(fragment) {
  const isModern = /^\s*#version 300/.test(fragment);
  const [input, output] = isModern ? ['in', 'out'] : ['attribute', 'varying'];
  const varyings = [...fragment.matchAll(/^\s*(?:varying|in)\s+(?:\w+p\s+)?vec2\s+(\w+)\s*;/gm)];
  return `${isModern ? '#version 300 es' : ''}
    ${input} vec2 a_corner;
    ${varyings.map(([, name]) => `${output} vec2 ${name};`).join('')}
    void main() {
      ${varyings.map(([, name]) => `${name} = a_corner;`).join('')}
      gl_Position = vec4(a_corner * 2. - 1., 0., 1.);
    }`;
}

function link(gl, program, fragment) {
  const stages = [[gl.VERTEX_SHADER, vertexShader(fragment)], [gl.FRAGMENT_SHADER, fragment]];
  const shaders = stages.map(([stage, text]) => {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const error = !gl.getProgramParameter(program, gl.LINK_STATUS)
    && (gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(program) || 'no link');
  shaders.forEach((shader) => gl.deleteShader(shader));
  if (error) throw new Error(error);
}

function bindTexture(gl, unit, name, scene) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
  textureLevels(name, scene).forEach(({ width, height, data }, level) =>
    gl.texImage2D(TEXTURE_2D, level, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, data));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return texture;
}

/** Returns the textures that it made. */
function setUniforms(gl, program, text, scene) {
  const kinds = { FLOAT: 'f', INT: 'i', BOOL: 'i', UNSIGNED_INT: 'ui' };
  const textures = [];
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const { name, type, size } = gl.getActiveUniform(program, i);
    const location = gl.getUniformLocation(program, name);
    if (type === gl.SAMPLER_2D) {
      gl.uniform1i(location, textures.length);
      textures.push(bindTexture(gl, textures.length, name, scene));
    }
    for (const [kind, letter] of Object.entries(kinds)) {
      const lanes = 1 + ['', '_VEC2', '_VEC3', '_VEC4'].findIndex((end) => gl[kind + end] === type);
      if (lanes === 0) continue;
      gl[`uniform${lanes}${letter}v`](location, uniformValue(name, lanes * size, text, scene));
    }
  }
  return textures;
}

export function drawWebGl(text, scene) {
  const { width, height } = scene;
  const gl = context(/#extension/.test(text) && !/#version 300/.test(text) ? 'webgl' : 'webgl2');
  const program = gl.createProgram();
  try {
    link(gl, program, text);
    Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.useProgram(program);
    const textures = setUniforms(gl, program, text, scene);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const data = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    textures.forEach((texture) => gl.deleteTexture(texture));
    const error = gl.getError();
    if (error || gl.isContextLost()) throw new Error(`WebGL error ${error}`);
    return flipRows({ width, height, data }).data;
  } finally {
    gl.deleteProgram(program);
  }
}
