// The gallery's photos, through sharp. src/host/photo.h says what each function must do.
import fs from 'node:fs';
import { loadSharp, plainBytes } from './images.js';

/** @import { Size } from '../compiler/host.js' */

const FORMATS = ['jpeg', 'png', 'webp', 'gif', 'heif', 'tiff'];
const JPEG = { quality: 82 };
const WEBP = { quality: 85, effort: 2 };

// Cameras and editors leave these in JPEG files whose pictures are whole.
const HARMLESS = /extraneous bytes|Invalid SOS|unknown JFIF|Unknown Adobe/;

/** @param {string} path */
async function readHeader(path) {
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error('it is not a file');
  const sharp = await loadSharp();
  const header = await sharp(path, { failOn: 'none', limitInputPixels: false }).metadata()
    .catch((error) => {
      if (!error.message.includes('unsupported image format')) throw error;
    });
  if (!header || !FORMATS.includes(header.format))
    throw new Error('it is not a JPEG, PNG, WebP, GIF, AVIF, HEIC or TIFF image');
  if (header.compression === 'hevc')
    throw new Error('sharp has no decoder for HEIC; export it as JPEG, or use the native scrim');
  const isAnimated = ['gif', 'webp'].includes(header.format) && (header.pages ?? 1) > 1;
  return { ...header, isAnimated };
}

/** @param {string} path */
export async function inspectPhoto(path) {
  const { autoOrient, format, isProgressive, isAnimated, exif, xmp, iptc } = await readHeader(path);
  const streams = ['jpeg', 'png'].includes(format) && !isProgressive;
  return {
    ...autoOrient,
    isAnimated,
    memory: 64e6 + (streams ? 0 : 8 * autoOrient.width * autoOrient.height),
    exif: exif && plainBytes(exif),
    xmp: xmp && plainBytes(xmp),
    iptc: iptc && plainBytes(iptc),
  };
}

/** @type {(path: string, sizes: Size[], failOn: 'warning' | 'error') => Promise<Buffer[]>} */
async function convert(path, sizes, failOn) {
  const sharp = await loadSharp();
  const { isAnimated } = await readHeader(path);
  const open = () =>
    sharp(path, { failOn, animated: isAnimated, autoOrient: true, limitInputPixels: false });
  const fitted = (/** @type {ReturnType<typeof open>} */ image, /** @type {Size} */ size) =>
    image.resize({ ...size, fit: 'fill' });
  if (isAnimated)
    return Promise.all(sizes.map((size) => fitted(open(), size).webp(WEBP).toBuffer()));

  // The photo is decoded once, and the other sizes are made from the largest.
  const { data, info: { width, height, channels } } = await fitted(open(), sizes[0])
    .toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  let isTranslucent = false;
  for (let at = 3; channels === 4 && at < data.length; at += 4) isTranslucent ||= data[at] < 255;
  return Promise.all(sizes.map((size) => {
    const image = fitted(sharp(data, { raw: { width, height, channels } }), size);
    return (isTranslucent ? image.webp(WEBP) : image.removeAlpha().jpeg(JPEG)).toBuffer();
  }));
}

/** @type {Set<Promise<unknown>>} */
const running = new Set();
/** @type {Promise<unknown>} */
let retries = Promise.resolve();

/**
 * sharp keeps one list of warnings for all its work, so only a photo that fails alone is sure to be
 * given its own cause.
 * @type {(path: string, sizes: Size[]) => Promise<Buffer[]>}
 */
function retryAlone(path, sizes) {
  const retry = retries.then(() => Promise.allSettled(running))
    .then(() => convert(path, sizes, 'warning'))
    .catch((error) => {
      if (HARMLESS.test(error.message)) return convert(path, sizes, 'error');
      // A line reads "decoder: cause".
      throw new Error(error.message.replace(/^.*?: /, ''));
    });
  retries = retry.catch(() => {});
  return retry;
}

/** @type {(path: string, sizes: Size[]) => Promise<Uint8Array[]>} */
export async function convertPhoto(path, sizes) {
  for (let awaited; awaited !== retries;) await (awaited = retries);
  const attempt = convert(path, sizes, 'warning');
  running.add(attempt);
  const images = await attempt.finally(() => running.delete(attempt))
    .catch(() => retryAlone(path, sizes));
  return images.map(plainBytes);
}
