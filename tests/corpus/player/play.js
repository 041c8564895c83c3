// A plain WebGL 2 player of Shadertoy exports that use only buffers. It owes nothing to scrim.

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }`;

const HEADER = `#version 300 es
#define HW_PERFORMANCE 0
precision highp float;
precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 player_color;
void mainImage(out vec4 color, in vec2 pixel);
void st_assert(bool holds) {}
void st_assert(bool holds, int code) {}
void main() { mainImage(player_color, gl_FragCoord.xy); ALPHA }
`;

function link(gl, fragment) {
  const program = gl.createProgram();
  for (const [type, text] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error('refused by the browser');
  return program;
}

function newSurface(gl, width, height) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, null);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}

function newSampler(gl, { filter, wrap }) {
  const sampler = gl.createSampler();
  const magnify = filter === 'nearest' ? gl.NEAREST : gl.LINEAR;
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magnify);
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER,
    filter === 'mipmap' ? gl.LINEAR_MIPMAP_LINEAR : magnify);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
    gl.samplerParameteri(sampler, axis, wrap === 'repeat' ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  }
  return sampler;
}

function newPass(gl, tab, common) {
  const { width, height } = gl.canvas;
  const isImage = tab.type === 'image';
  const header = HEADER.replace('ALPHA', isImage ? 'player_color.a = 1.0;' : '');
  const program = link(gl, `${header}${common}\n${tab.code}\n`);
  const at = (name) => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  gl.uniform3f(at('iResolution'), width, height, 1);
  gl.uniform1f(at('iTimeDelta'), 1 / 60);
  gl.uniform1f(at('iFrameRate'), 60);
  gl.uniform1f(at('iSampleRate'), 44100);
  for (let channel = 0; channel < 4; channel++) gl.uniform1i(at(`iChannel${channel}`), channel);
  for (const { channel } of tab.inputs) {
    gl.uniform3f(at(`iChannelResolution[${channel}]`), width, height, 1);
  }
  return {
    id: isImage ? null : tab.outputs[0].id,
    program,
    inputs: tab.inputs.map((input) => ({ ...input, sampler: newSampler(gl, input.sampler) })),
    surfaces: isImage ? null : [newSurface(gl, width, height), newSurface(gl, width, height)],
    clock: ['iTime', 'iFrame', 'iDate', 'iChannelTime'].map(at),
    hasMipmaps: false,
  };
}

/** Returns the function that draws a step into the canvas. Steps must come in order, from 0. */
function openPlayer(gl, { renderpass }) {
  gl.getExtension('EXT_color_buffer_float');
  gl.getExtension('OES_texture_float_linear');
  const ofType = (type) => renderpass.filter((tab) => tab.type === type);
  const buffers = ofType('buffer').sort((a, b) => a.name.at(-1).localeCompare(b.name.at(-1)));
  const common = ofType('common')[0]?.code ?? '';
  const passes = [...buffers, ...ofType('image')].map((tab) => newPass(gl, tab, common));
  const drawerOf = (input) => passes.find(({ id }) => input && id === input.id);
  for (const input of renderpass.flatMap(({ inputs }) => inputs)) {
    if (input.sampler.filter === 'mipmap' && drawerOf(input)) drawerOf(input).hasMipmaps = true;
  }

  function finish({ surfaces, hasMipmaps }) {
    surfaces.reverse();
    gl.bindTexture(gl.TEXTURE_2D, surfaces[0].texture);
    if (hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  }
  passes.slice(0, -1).forEach(finish);

  return (step) => {
    const seconds = step / 60;
    for (const pass of passes) {
      const [time, frame, date, channelTime] = pass.clock;
      gl.useProgram(pass.program);
      gl.uniform1f(time, seconds);
      gl.uniform1i(frame, step);
      gl.uniform4f(date, 2000, 0, 1, seconds);
      gl.uniform1fv(channelTime, Array(4).fill(seconds));
      for (let channel = 0; channel < 4; channel++) {
        const input = pass.inputs.find((each) => each.channel === channel);
        gl.activeTexture(gl.TEXTURE0 + channel);
        gl.bindTexture(gl.TEXTURE_2D, drawerOf(input)?.surfaces[0].texture ?? null);
        gl.bindSampler(channel, input?.sampler ?? null);
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, pass.surfaces?.[1].framebuffer ?? null);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      if (pass.surfaces) finish(pass);
    }
  };
}

/** The picture after so many steps, in base 64 with rows from the top. */
globalThis.play = (shader, width, height, steps) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  try {
    const draw = openPlayer(gl, shader);
    for (let step = 0; step < steps; step++) draw(step);
    const bytes = new Uint8Array(width * height * 4);
    for (let y = 0; y < height; y++) {
      gl.readPixels(0, height - 1 - y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes, y * width * 4);
    }
    return bytes.toBase64();
  } finally {
    gl.getExtension('WEBGL_lose_context').loseContext();
  }
};
