// Pictures are { width, height, data }: RGBA bytes with rows from the top.
import { PNG } from 'pngjs';

export const decodePng = (bytes) => PNG.sync.read(bytes);
export const encodePng = (picture) => PNG.sync.write(picture);

export function pixel({ width, data }, x, y) {
  const start = (y * width + x) * 4;
  return [...data.subarray(start, start + 4)];
}

/** PSNR in dB, the worst error, and the share of pixels off by more than 8, over RGB. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`${a.width}x${a.height} against ${b.width}x${b.height}`);
  }
  let squares = 0;
  let worst = 0;
  let off = 0;
  for (let start = 0; start < a.data.length; start += 4) {
    let largest = 0;
    for (let i = start; i < start + 3; i++) {
      const error = Math.abs(a.data[i] - b.data[i]);
      squares += error * error;
      largest = Math.max(largest, error);
    }
    worst = Math.max(worst, largest);
    if (largest > 8) off++;
  }
  const pixels = a.width * a.height;
  return { psnr: 10 * Math.log10(255 * 255 * 3 * pixels / squares), worst, off: off / pixels };
}

/** Two drivers drew the same picture when at most 1% of pixels are off by more than 8. */
export const isSame = (a, b) => difference(a, b).off <= 0.01;
