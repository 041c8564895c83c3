// Images for the compiler, which cannot wait for the browser's own codecs.
/** @import { Encoding, Image } from '../../npm/compiler/host.js' */
import { encode } from 'fast-png';

const MAX_SIDE = 4096;

/**
 * Undefined for a file that is no image.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<Image | undefined>}
 */
export async function decode(bytes) {
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
  if (!bitmap) return;
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d'));
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  return { width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

/**
 * @param {Image} image
 * @param {Encoding} encoding
 */
async function encodeLossy({ width, height, rgba }, { format, quality }) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')
    ?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  const blob = await canvas.convertToBlob({ type: `image/${format}`, quality: quality / 100 });
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * An encoder that answers at once, with a PNG whatever the format, which browsers show all the
 * same. For true formats, rehearse: a run that encodes the same images in the same order gets them.
 */
export function createEncoder() {
  /** @type {Promise<Uint8Array>[] | undefined} */
  let rehearsed;
  /** @type {Uint8Array[]} */
  let ready = [];

  return {
    /**
     * @param {Image} image
     * @param {Encoding} encoding
     */
    encodeImage(image, encoding) {
      const isLossy = encoding.format !== 'png';
      if (isLossy && rehearsed) {
        rehearsed.push(encodeLossy(image, encoding));
        return new Uint8Array(1);
      }
      return (isLossy && ready.shift())
        || encode({ ...image, data: image.rgba }, { zlib: { level: isLossy ? 0 : 6 } });
    },

    /** @param {() => Promise<unknown>} run */
    async rehearse(run) {
      const images = rehearsed = /** @type {Promise<Uint8Array>[]} */ ([]);
      await run().finally(() => rehearsed = undefined);
      ready = await Promise.all(images);
    },
  };
}
