// Where the cards sit along the run. CSS lays out the row, and the rail only measures it.
/** @import { Card } from './cards.js' */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Distances are CSS pixels from the first card's centre, in reading order. On a rail that loops,
 * indices and distances run on past both ends.
 */
export class Rail {
  loops = false;

  /**
   * @param {Card[]} cards
   * @param {boolean} isVertical
   */
  constructor(cards, isVertical) {
    const middles = cards.map(({ item }) =>
      isVertical ? item.offsetTop + item.offsetHeight / 2 : item.offsetLeft + item.offsetWidth / 2);
    this.cards = cards;
    this.last = cards.length - 1;
    this.centers = middles.map((middle) => Math.abs(middle - middles[0]));
    this.lengths = cards.map((card) => isVertical ? card.height : card.width);

    const style = cards[0] && getComputedStyle(cards[0].item);
    const gap = 2 * parseFloat(isVertical ? style?.marginTop : style?.marginLeft);
    this.lap = this.centers[this.last] + (this.lengths[0] + this.lengths[this.last]) / 2 + gap;
  }

  /** @param {number} index */
  wrap(index) {
    return index - Math.floor(index / this.cards.length) * this.cards.length;
  }

  /** @param {number} index */
  limit(index) {
    return this.loops ? index : clamp(index, 0, this.last);
  }

  /** @param {number} index */
  card(index) {
    return this.cards[this.wrap(index)];
  }

  /** @param {number} index */
  center(index) {
    return this.centers[this.wrap(index)] + Math.floor(index / this.cards.length) * this.lap;
  }

  /**
   * The index of the card at a distance, or of the closest one.
   * @param {number} distance
   */
  nearest(distance) {
    let low = this.loops ? Math.floor(distance / this.lap) * this.cards.length : 0;
    let high = this.limit(low + this.cards.length);
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (distance > this.center(middle) + this.lengths[this.wrap(middle)] / 2) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The indices of the cards between two distances.
   * @param {number} from
   * @param {number} to
   */
  between(from, to) {
    const first = this.nearest(from);
    return Array.from({ length: this.nearest(to) - first + 1 }, (_, step) => first + step);
  }
}
