// Paints a card's face: its photo, title and button, which then bend as one.
/** @import { Card } from './rail.js' */

/** From above the title down to the card's edge. */
const SHADES = ['#0000', '#0002', '#0007', '#000a'];

/**
 * Breaks text between words, wherever its script puts them, into at most three lines, last first.
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 */
function breakLines(pen, text, room) {
  const lines = [''];
  for (const { segment } of new Intl.Segmenter([], { granularity: 'word' }).segment(text)) {
    const isFull = segment.trim() && pen.measureText(lines[0] + segment).width > room;
    if (lines[0] && (isFull || segment === '\n')) {
      if (lines.length > 2) return [`${lines.shift()}…`, ...lines];
      lines.unshift('');
    }
    lines[0] += segment;
  }
  return lines;
}

/**
 * Takes the card's caption as the page styles it. The face stays the same while its `key` does.
 * Measures are in ems of the caption, and match the row's in gallery.css.
 * @param {Card} card
 * @param {string} color
 * @param {number} density Texture pixels for each CSS pixel.
 */
export function describeFace({ item, link, width, height }, color, density) {
  const caption = item.querySelector('figcaption') ?? item;
  const { fontStyle, fontWeight, fontSize, fontFamily, direction } = getComputedStyle(caption);
  const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const title = caption.innerText.trim();
  const em = parseFloat(fontSize);

  /** @param {ImageBitmap | HTMLImageElement} [photo] */
  function paint(photo) {
    const canvas = new OffscreenCanvas(width * density, height * density);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const room = width - 4.6 * em;
    const sign = direction === 'rtl' ? -1 : 1;
    // From the middle of the bottom edge.
    pen.transform(density, 0, 0, density, canvas.width / 2, canvas.height);
    Object.assign(pen, { font, direction, imageSmoothingQuality: 'high' });

    if (photo) {
      const wide = Math.max(width, height * photo.width / photo.height);
      const tall = wide * photo.height / photo.width;
      pen.drawImage(photo, -wide / 2, -(height + tall) / 2, wide, tall);
    }

    const lines = breakLines(pen, title, room);
    const shade = pen.fillStyle = pen.createLinearGradient(0, -(lines.length * 1.2 + 5) * em, 0, 0);
    SHADES.forEach((stop, step) => shade.addColorStop(step / 3, stop));
    if (title || link) pen.fillRect(-width / 2, -height, width, height);

    pen.fillStyle = pen.strokeStyle = color;
    lines.forEach((line, above) =>
      pen.fillText(line.trim(), sign * (em - width / 2), -(1.55 + above * 1.2) * em, room));

    pen.transform(em / 15, 0, 0, em / 15, sign * (width / 2 - 1.9 * em), -1.9 * em);
    if (link) pen.stroke(new Path2D('M-14 0a14 14 0 1 0 0-.1M-4 4L4-4M-2-4H4V2'));
    return canvas;
  }

  return { key: [title, font, color, width, height, density, !link].join(), paint };
}
