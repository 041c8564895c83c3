// How the rail moves: held, flung, and settling on a card. Nothing here touches the DOM or the GPU.
import { Rail, clamp } from './rail.js';
import { Spring } from './spring.js';

const THROW_SECONDS = 0.25;
const FLICK_SPEED = 250;
const STRETCH = 160; // how far a drag can pull past an end
const FARTHEST_GLIDE = 4000;
const FULL_STRAIN = 260;

export class Motion {
  rail = new Rail([], false);
  /** The card that the rail rests on, or is heading for. */
  index = 0;
  hasInertia = true;
  #travel = new Spring(8, 0.3);
  /** Trails behind the travel: the gap between them is how hard the rail is being pushed. */
  #wake = new Spring(14, 1);
  /** @type {number | null} Where the hand has pulled the rail to, before the ends resist. */
  #held = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get position() {
    return this.#travel.value;
  }

  get isMoving() {
    return this.#travel.isMoving || this.#wake.isMoving;
  }

  /** From 0 at rest toward 1 at speed. */
  get strain() {
    return Math.tanh(Math.abs(this.position - this.#wake.value) / FULL_STRAIN);
  }

  /**
   * Changes to a newly measured rail, staying on the same card if it is still there.
   * @param {Rail} rail
   */
  mount(rail) {
    const image = this.rail.card(this.index)?.image;
    const kept = rail.cards.findIndex((card) => card.image === image);
    const index = kept < 0 ? clamp(this.rail.wrap(this.index) || 0, 0, rail.last) : kept;
    this.#shift(rail.center(index) - (this.rail.center(this.index) || 0) || 0);
    this.rail = rail;
    this.index = index;
  }

  /**
   * Moves the rail with the hand, which holds it until `release`.
   * @param {number} distance
   */
  pull(distance) {
    const { rail } = this;
    const held = this.#held = (this.#held ?? this.position) + distance;
    const within = rail.loops ? held : clamp(held, 0, rail.center(rail.last));
    this.#travel.jump(within + STRETCH * Math.tanh((held - within) / STRETCH / 2));
    this.#wake.aim(this.position);
    this.onChange();
  }

  /**
   * Settles on the card that the throw would carry to. Even a short flick moves on by one.
   * @param {number} velocity Pixels a second.
   */
  release(velocity) {
    const carried = this.hasInertia ? velocity : 0;
    let index = this.rail.nearest(this.position + carried * THROW_SECONDS);
    const isAway = (this.position - this.rail.center(index)) * velocity > 0;
    if (index === this.index && isAway && Math.abs(velocity) > FLICK_SPEED) {
      index += Math.sign(velocity);
    }
    this.goTo(index);
    // Any faster, and it would swing past the card and back.
    const fastest = Math.abs(this.#travel.target - this.position) * this.#travel.rate;
    this.#travel.velocity = clamp(carried, -fastest, fastest);
  }

  /**
   * @param {number} index
   * @param {number} glide How much of the way is travelled, at most; the rest is skipped.
   */
  goTo(index, glide = FARTHEST_GLIDE) {
    this.index = this.rail.limit(index);
    this.#held = null;
    const target = this.rail.center(this.index);
    this.#shift(clamp(this.position, target - glide, target + glide) - this.position);
    this.#travel.aim(target);
    this.#wake.aim(target);
    this.onChange();
  }

  /**
   * Goes to a card of the list by the shortest way.
   * @param {number} place
   */
  show(place) {
    const count = this.rail.cards.length;
    this.goTo(place + (this.rail.loops ? Math.round((this.index - place) / count) * count : 0));
  }

  /** @param {number} time */
  advance(time) {
    if (!this.hasInertia) this.#travel.jump(this.#travel.target);
    this.#travel.advance(time);
    this.#wake.target = this.position;
    this.#wake.advance(time);
    if (!this.hasInertia) this.#wake.jump(this.position);
  }

  /** @param {number} distance */
  #shift(distance) {
    for (const spring of [this.#travel, this.#wake]) {
      spring.value += distance;
      spring.target += distance;
    }
    if (this.#held != null) this.#held += distance;
  }
}
