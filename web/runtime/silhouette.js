// Paints text, inline SVG and images on a canvas, where the page has laid them out.
/** @import { View } from './types.js' */
import { findTaint, localBox, paintMedia, placeMedia } from './child.js';

const SVG_PAINT = ['fill', 'fill-rule', 'stroke', 'stroke-width', 'stroke-linecap',
  'stroke-linejoin',
  'font-family', 'font-size', 'font-weight', 'display'];

/**
 * @param {string} word
 * @param {string} transform
 */
function transformed(word, transform) {
  if (transform === 'uppercase') return word.toUpperCase();
  if (transform === 'lowercase') return word.toLowerCase();
  return transform === 'capitalize' ? word.replace(/\p{L}/u, (first) => first.toUpperCase()) : word;
}

/**
 * Word by word, which keeps kerning and joined scripts, and follows the page's own wrapping.
 * @param {View} view
 * @param {CanvasRenderingContext2D} context
 * @param {Text} node
 */
function paintText(view, context, node) {
  const style = getComputedStyle(/** @type {Element} */ (node.parentElement));
  const range = new Range();
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.letterSpacing = style.letterSpacing === 'normal' ? '0px' : style.letterSpacing;

  /** @type {(piece: string, start: number) => void} */
  const paint = (piece, start) => {
    range.setStart(node, start);
    range.setEnd(node, start + piece.length);
    const boxes = [...range.getClientRects()].filter(({ width }) => width);
    const letters = [...piece];
    if (boxes.length > 1 && letters.length > 1) {
      // It is broken across lines.
      const head = letters.slice(0, letters.length >> 1).join('');
      paint(head, start);
      paint(piece.slice(head.length), start + head.length);
    } else if (boxes.length) {
      const [x, y, width, height] = localBox(view, boxes[boxes.length - 1]);
      const text = transformed(piece, style.textTransform);
      const metrics = context.measureText(text);
      const [ascent, descent] = [metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent];
      context.save();
      context.translate(x, y + height * ascent / (ascent + descent));
      context.scale(width / metrics.width, 1); // for what a canvas's font cannot say
      context.fillText(text, 0, 0);
      context.restore();
    }
  };
  for (const word of node.data.matchAll(/\S+/g)) paint(word[0], word.index);
}

/**
 * A canvas takes SVG only as an image, which the page's styles do not reach.
 * @param {View} view
 * @param {CanvasRenderingContext2D} context
 * @param {Element} svg
 */
async function paintSvg(view, context, svg) {
  const [x, y, width, height] = localBox(view, svg.getBoundingClientRect());
  const copy = /** @type {SVGElement} */ (svg.cloneNode(true));
  const originals = [svg, ...svg.querySelectorAll('*')];
  [copy, ...copy.querySelectorAll('*')].forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    for (const name of SVG_PAINT) element.setAttribute(name, style.getPropertyValue(name));
    element.removeAttribute('style');
  });
  copy.setAttribute('width', `${width}`);
  copy.setAttribute('height', `${height}`);
  const image = new Image();
  const markup = new XMLSerializer().serializeToString(copy);
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  context.drawImage(image, x, y, width, height);
}

/**
 * @param {View} view
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLImageElement} image
 */
async function paintImage(view, context, image) {
  await image.decode();
  const taint = findTaint(image);
  if (taint) throw taint;
  paintMedia(context, image, placeMedia(view, image));
}

/**
 * Paints all the text, SVG and images in a node.
 * @param {View} view
 * @param {CanvasRenderingContext2D} context
 * @param {any} node
 */
export async function paintSilhouette(view, context, node) {
  if (node.nodeName === '#text') paintText(view, context, node);
  else if (node.nodeName === 'svg') await paintSvg(view, context, node);
  else if (node.nodeName === 'IMG') await paintImage(view, context, node);
  else for (const child of node.childNodes) await paintSilhouette(view, context, child);
}
