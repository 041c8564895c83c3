// Where the cards sit along the run. CSS lays out the row, and the rail only measures it.
import { MEDIA, measureCard } from './card.js';
/** @import { Media } from './card.js' */

/** @typedef {ReturnType<typeof measureRail>} Rail */

/** Of the gallery's length. The stylesheet holds the row to it too, where it knows a shape. */
const LONGEST_CARD = 0.8;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Distances are CSS pixels from the first card's centre, in reading order. On a rail that loops,
 * indices and distances run on past both ends.
 * @param {HTMLElement} gallery
 * @param {boolean} isVertical
 * @param {number} run The gallery's length.
 * @param {number} shortestLoop The rail loops if it is longer than this.
 */
export function measureRail(gallery, isVertical, run, shortestLoop) {
  const images = /** @type {Media[]} */ ([...gallery.querySelectorAll(MEDIA)]);
  const cards = images
    .map((image) => measureCard(image, isVertical, run * LONGEST_CARD))
    .filter((card) => card.width * card.height);
  const count = cards.length;
  const last = count - 1;

  /** @param {number} index */
  const wrap = (index) => index - Math.floor(index / count) * count;
  /** @param {number} index */
  const card = (index) => cards[wrap(index)];
  // The rail closes up round a card that it has scaled down.
  let saved = count && (card(0).length - card(0).extent) / 2;
  const offsets = cards.map(({ center, extent, length }) =>
    Math.abs(center - card(0).center) - (saved += extent - length) + (extent - length) / 2);

  const lap = count && offsets[last] + card(0).length / 2 + card(last).length / 2
    + 2 * parseFloat(getComputedStyle(card(0).item).margin);
  const loops = lap > shortestLoop;

  /** @param {number} index */
  const center = (index) => count && offsets[wrap(index)] + Math.floor(index / count) * lap;
  /** @param {number} index */
  const limit = (index) => loops ? index : clamp(index, 0, last);

  /**
   * The index of the card at a distance, or of the next one.
   * @param {number} distance
   */
  function nearest(distance) {
    let low = loops ? Math.floor(distance / lap) * count : 0;
    let high = limit(low + count);
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (distance > center(middle) + card(middle).length / 2) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The index for a place in the list that is the shortest way from another index.
   * @param {number} place
   * @param {number} from
   */
  const closest = (place, from) =>
    loops ? place + Math.round((from - place) / count) * count : place;

  /**
   * The indices of the cards within some reach of a distance.
   * @param {number} distance
   * @param {number} reach
   */
  function around(distance, reach) {
    const indices = [];
    const end = count ? nearest(distance + reach) : -1;
    for (let index = nearest(distance - reach); index <= end; index++) indices.push(index);
    return indices;
  }

  return { images, cards, count, wrap, card, center, limit, nearest, closest, around };
}
