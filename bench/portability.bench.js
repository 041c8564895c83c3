// How far apart the CPU, SwiftShader, llvmpipe and this machine's EGL driver draw a shader, as
// written and made portable. Each figure is the PSNR of the two pictures that differ most.
// Usage: node bench/portability.bench.js [SHADER...]
import path from 'node:path';
import { drawThreeWays, openPainter } from '../tests/support/compare.js';
import { difference } from '../tests/support/picture.js';
import { folder, program, root, scrim, succeed } from '../tests/support/scrim.js';

const SIZE = { width: 1280, height: 720 };
const TIMES = [3, 200];
const EGL_DRAW = path.join(path.dirname(program), 'egl-draw');
const files = process.argv.length > 2
  ? process.argv.slice(2)
  : [path.join(root, 'tests/browser/portable/shaders/hashes.frag')];

const [swiftshader, llvmpipe] = await Promise.all([openPainter(), openPainter('llvmpipe')]);

async function drawEveryWay(file, scene, args) {
  const { stdout: text } = await scrim(['translate', file, '--to', 'glsl', ...args]);
  const written = path.join(folder({ 'shader.glsl': text }), 'shader.glsl');
  const native = await succeed(EGL_DRAW, [written, scene.width, scene.height, scene.time, 1]);
  return [
    ...Object.values(await drawThreeWays(swiftshader, file, { scene, args })),
    await llvmpipe.paint('webgl', text, scene),
    { ...SIZE, data: native.bytes },
  ];
}

function leastPsnr(pictures) {
  const all = pictures.flatMap((one, index) =>
    pictures.slice(0, index).map((other) => difference(one, other).psnr));
  return Number(Math.min(...all).toFixed(1));
}

const rows = [];
for (const file of files) {
  for (const time of TIMES) {
    const scene = { ...SIZE, time };
    rows.push({
      shader: path.basename(file),
      time,
      exact: leastPsnr(await drawEveryWay(file, scene, ['--exact'])),
      portable: leastPsnr(await drawEveryWay(file, scene, [])),
    });
  }
}
console.table(rows);
await Promise.all([swiftshader.close(), llvmpipe.close()]);
