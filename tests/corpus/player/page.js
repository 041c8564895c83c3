import { openPlayer } from './play.js';

/** The picture after `steps` steps, and the milliseconds that each step after the first took. */
globalThis.play = (shader, width, height, steps) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  try {
    const draw = openPlayer(gl, shader);
    const rows = new Uint8Array(width * height * 4);
    const finish = () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
    draw(0);
    finish();
    const start = performance.now();
    for (let step = 1; step < steps; step++) draw(step);
    finish();
    const data = rows.map((_, i) =>
      rows[(height - 1 - Math.floor(i / 4 / width)) * width * 4 + i % (width * 4)]);
    return { width, height, data: data.toBase64(), ms: (performance.now() - start) / (steps - 1) };
  } finally {
    gl.getExtension('WEBGL_lose_context').loseContext();
  }
};
