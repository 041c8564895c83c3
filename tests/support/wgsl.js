// The truth for a WGSL source: what Chromium draws from it on WebGPU, with its own vertex stage.
import fs from 'node:fs';
import { SCENE } from './compare.js';

/** In WGSL a texture's first row is its top one. */
export const WGSL_SCENE = { ...SCENE, rowsFromTop: true };

const UNCOVERED = [1, 0, 1, 1];

function isCovered({ data }) {
  for (let i = 0; i < data.length; i += 4) {
    if (UNCOVERED.every((channel, lane) => data[i + lane] === 255 * channel)) return false;
  }
  return true;
}

/** The picture, or null if no two triangles cover the canvas. Throws Chromium's error. */
export async function drawWgslTruth(painter, file, scene = WGSL_SCENE) {
  const text = fs.readFileSync(file, 'utf8');
  if (!text.includes('@vertex')) return painter.paint('webgpu', text, scene);
  for (const vertices of [3, 6]) {
    const picture = await painter.paint('webgpu', text, { ...scene, vertices, clear: UNCOVERED });
    if (isCovered(picture)) return picture;
  }
  return null;
}
