// Records the WebGL calls of one frame of each shader, for build/egl-frames to replay natively.
// Usage: node bench/frames/record.js --out FOLDER [SOURCE... | FOLDER [--count N] [--seed N]]
import fs from 'node:fs';
import path from 'node:path';
import { openStage, readArguments, unchangedText } from './stage.js';

/** Runs in the page. The frame after a change of quality is whole; the next one bakes nothing. */
async function recordFrame(quality) {
  const { meter } = window;
  let draws, block;
  meter.onWebglDraw = (gl, vertices) => {
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const [vertex, fragment] = gl.getAttachedShaders(program).map(meter.sourceOf);
    const [, , width, height] = gl.getParameter(gl.VIEWPORT);
    const attached = (what) => gl.getParameter(gl.FRAMEBUFFER_BINDING)
      && gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, what);
    const layer = attached(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const hasFloats = attached(gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT;
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const reads = draws.findIndex((draw) => bound && draw.layer === bound);
    draws.push({ program, vertex, fragment, width, height, vertices, hasFloats, reads, layer });
    block = new Float32Array(gl.getBufferParameter(gl.UNIFORM_BUFFER, gl.BUFFER_SIZE) / 4);
    gl.getBufferSubData(gl.UNIFORM_BUFFER, 0, block);
  };
  document.body.firstElementChild.setAttribute('quality', quality);
  const whole = draws = [];
  await meter.seek(1);
  const steady = draws = [];
  await meter.seek(2);
  return {
    block: [...block],
    draws: whole.map(({ program, layer, vertex, fragment, ...draw }) => {
      const isBaked = !steady.some((again) => again.program === program);
      const numbers = [draw.width, draw.height, draw.vertices, draw.hasFloats, isBaked, draw.reads];
      return { vertex, fragment, numbers: [...numbers, !!layer].map(Number) };
    }),
  };
}

const { sources, out } = readArguments(['clouds', 'scales'], { out: { type: 'string' } });
const stage = await openStage();
for (const source of sources) {
  const built = await stage.build(source);
  if (!built) continue;
  const made = path.join(out, path.basename(source));
  const write = (name, text) => fs.writeFileSync(path.join(made, name), text);
  fs.mkdirSync(made, { recursive: true });
  write('unchanged.frag', await unchangedText(source, 'webgl'));

  const page = await stage.openEffect(built, 'webgl');
  for (const quality of ['full', 'auto']) {
    const { block, draws } = await page.evaluate(recordFrame, quality);
    const lines = [[block.length], block, [draws.length], ...draws.map(({ numbers }) => numbers)];
    write(quality, lines.map((line) => `${line.join(' ')}\n`).join(''));
    draws.forEach(({ vertex, fragment }, index) => {
      write(`${quality}${index}.vert`, vertex);
      write(`${quality}${index}.frag`, fragment);
    });
  }
  await page.close();
  console.log(made, built.plan);
}
await stage.close();
