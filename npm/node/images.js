// Image files, through sharp.

/** @import { Encoding, Image } from '../compiler/host.js' */

/** It is loaded on first use, which takes longer than many commands do. */
export async function loadSharp() {
  const { default: sharp } = await import('sharp');
  // The cache goes by file name, and so would hide a file that has changed.
  sharp.cache(false);
  return sharp;
}

/** @param {Buffer} buffer */
export const plainBytes = (buffer) =>
  new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);

/** @type {(path: string, maxSide: number) => Promise<Image>} */
export async function decodeImage(path, maxSide) {
  const sharp = await loadSharp();
  const { data, info } = await sharp(path, { failOn: 'truncated', autoOrient: true })
    .resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgba: plainBytes(data) };
}

/** @type {(image: Image, encoding: Encoding) => Promise<Uint8Array>} */
export async function encodeImage({ width, height, rgba }, { format, quality, effort, hasAlpha }) {
  const sharp = await loadSharp();
  const raw = sharp(rgba, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  const lossy = quality ? { quality } : { lossless: true };
  // As libvips itself does, these keep every pixel's colour from a quality of 90.
  const chromaSubsampling = quality && quality < 90 ? '4:2:0' : '4:4:4';
  const options = format === 'png'
    ? { compressionLevel: effort || 6, adaptiveFiltering: true }
    : { ...lossy, ...effort && { effort }, chromaSubsampling };
  const needed = hasAlpha ? raw : raw.removeAlpha();
  return plainBytes(await needed.toFormat(format, options).toBuffer());
}
