// Paints a card's face: its photo, title and arrow, which then bend as one.
import { titleOf } from './card.js';
import { clamp } from './rail.js';
/** @import { Card } from './card.js' */
/** @import { Photo } from './photo.js' */

/** From above the title down to the card's edge. */
const SHADES = ['#0000', '#0002', '#0007', '#000a'];

const MOST_LINES = 3;

/** A line's last word, ideograph or kana with its punctuation, or failing those its last letter. */
const LINE_END = /[\s\u3040-\u9fff][^\s\u3040-\u9fff]*$|.\p{M}*$/u;

/**
 * Breaks text into lines, last first.
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 * @param {number} most
 */
function breakLines(pen, text, room, most) {
  const lines = [];
  while (text && lines.length < most) {
    let [line] = text.slice(0, 200).split('\n');
    const ending = () => lines.length === most - 1 && line !== text ? '…' : '';
    while (line && pen.measureText(line + ending()).width > room) line = line.replace(LINE_END, '');
    lines.unshift(line + ending());
    text = text.slice(line.length).trim();
  }
  return lines;
}

/**
 * Takes the card's caption as the page styles it. The face stays the same while its `key` does.
 * Measures are in ems of the caption, and match the row's in the stylesheet.
 * @param {Card} card
 * @param {string} color
 * @param {number} density Texture pixels for each CSS pixel.
 */
export function describeFace(card, color, density) {
  const { item, isAway, width, height } = card;
  const caption = item.querySelector('figcaption') ?? item;
  const { fontStyle, fontWeight, fontSize, fontFamily, direction } = getComputedStyle(caption);
  const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const title = titleOf(card);
  const em = parseFloat(fontSize);
  const hasArrow = isAway && width > 12 * em;
  const sign = direction === 'rtl' ? -1 : 1;

  /** @param {Photo} photo */
  function paint({ frame, shape = 1 }) {
    const canvas = new OffscreenCanvas(width * density, height * density);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    // From the middle of the bottom edge.
    pen.transform(density, 0, 0, density, canvas.width / 2, canvas.height);
    Object.assign(pen, { font, direction, imageSmoothingQuality: 'high' });

    const wide = Math.max(width, height * shape);
    if (frame) pen.drawImage(frame, -wide / 2, -(height + wide / shape) / 2, wide, wide / shape);

    const most = clamp(Math.floor(height / em / 2), 1, MOST_LINES);
    const lines = breakLines(pen, title, width - (hasArrow ? 4.6 : 2) * em, most);
    const baseline = Math.min(1.55, height / em / 2 - 0.35);
    const shade = pen.fillStyle = pen.createLinearGradient(0, -(lines.length * 1.2 + 5) * em, 0, 0);
    SHADES.forEach((stop, step) => shade.addColorStop(step / 3, stop));
    if (title || hasArrow) pen.fillRect(-width / 2, -height, width, height);

    pen.fillStyle = pen.strokeStyle = color;
    lines.forEach((line, above) =>
      pen.fillText(line, sign * (em - width / 2), -(baseline + above * 1.2) * em));

    pen.transform(em / 15, 0, 0, em / 15, sign * (width / 2 - 1.9 * em), -1.9 * em);
    if (hasArrow) pen.stroke(new Path2D('M-14 0a14 14 0 1 0 0-.1M-4 4L4-4M-2-4H4V2'));
    return canvas;
  }

  return { key: [title, font, color, width, height, density, hasArrow].join(), paint };
}
