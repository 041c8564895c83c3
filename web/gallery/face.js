// Paints a card's face: its photo, title and button, which then bend as one.
/** @import { Card } from './cards.js' */

/** @typedef {ReturnType<typeof describeFace>} Face */

const MOST_LINES = 3;

/**
 * All that a face depends on. While it stays the same, so does the texture.
 * @param {Card} card
 * @param {string} color
 * @param {number} density Texture pixels for each CSS pixel.
 */
export function describeFace({ item, image, link, width, height }, color, density) {
  const caption = item.querySelector('figcaption') ?? item;
  const { fontStyle, fontWeight, fontSize, fontFamily, direction } = getComputedStyle(caption);
  return {
    width,
    height,
    color,
    density,
    source: (image.closest('picture') ?? image).outerHTML,
    title: caption.innerText.trim(),
    font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`,
    em: parseFloat(fontSize),
    corner: parseFloat(getComputedStyle(image).borderTopLeftRadius),
    direction: /** @type {CanvasDirection} */ (direction),
    hasButton: !!link,
  };
}

/**
 * Breaks text between words, wherever its script puts them.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 */
function breakLines(pen, text, room) {
  const lines = [];
  let line = '';
  for (const { segment, isWordLike } of new Intl.Segmenter([], { granularity: 'word' }).segment(text)) {
    if (line && (segment === '\n' || (isWordLike && pen.measureText(line + segment).width > room))) {
      if (lines.length === MOST_LINES - 1) return [...lines, `${line.trim()}…`];
      lines.push(line.trim());
      line = '';
    }
    line += segment.replace('\n', '');
  }
  return [...lines, line];
}

/**
 * Measures are in ems of the caption, and match the row's in gallery.css.
 * @param {Face} face
 * @param {ImageBitmap | HTMLImageElement} [photo]
 */
export function paintFace({ width, height, color, density, title, font, em, ...face }, photo) {
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(width * density);
  canvas.height = Math.ceil(height * density);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(canvas.width / width, canvas.height / height);

  if (photo) {
    const cover = Math.max(width / photo.width, height / photo.height);
    const [wide, tall] = [photo.width * cover, photo.height * cover];
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(photo, (width - wide) / 2, (height - tall) / 2, wide, tall);
  }
  if (!title && !face.hasButton) return canvas;

  pen.font = font;
  pen.direction = face.direction;
  const room = width - (face.hasButton ? 4.6 : 2) * em;
  const lines = breakLines(pen, title, room);
  const shade = pen.createLinearGradient(0, height - (lines.length * 1.2 + 5) * em, 0, height);
  shade.addColorStop(0, '#0000');
  shade.addColorStop(0.3, '#0002');
  shade.addColorStop(0.65, '#0007');
  shade.addColorStop(1, '#000a');
  pen.fillStyle = shade;
  pen.fillRect(0, 0, width, height);

  const [start, end] = face.direction === 'rtl' ? [width - em, 1.9 * em] : [em, width - 1.9 * em];
  pen.fillStyle = pen.strokeStyle = color;
  lines.reverse().forEach((line, above) =>
    pen.fillText(line, start, height - (1.55 + above * 1.2) * em, room));

  if (face.hasButton) {
    pen.transform(em / 20, 0, 0, em / 20, end, height - 1.9 * em);
    pen.lineWidth = 1.3;
    pen.stroke(new Path2D('M-19 0a19 19 0 0 0 38 0a19 19 0 0 0-38 0M-5 5L5-5M-3-5H5V3'));
  }
  return canvas;
}
