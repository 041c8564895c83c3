// How the rail moves: held, flung, and settling on a card. Nothing here touches the DOM or the GPU.
import { clamp } from './rail.js';
import { spring } from './spring.js';
/** @import { Rail } from './rail.js' */

/** @typedef {ReturnType<typeof createMotion>} Motion */

/**
 * @param {Rail} rail
 * @param {() => boolean} isCalm Whether to drop the inertia.
 * @param {() => void} onChange
 * @param {() => void} [onHead] Called when the rail heads for a card.
 */
export function createMotion(rail, isCalm, onChange, onHead) {
  const RATE = 8;
  const THROW_SECONDS = 0.25;
  const FLICK_SPEED = 250;
  const STRETCH = 160; // how far a drag can pull past an end
  const FARTHEST_GLIDE = 4000;
  const FULL_STRAIN = 120;

  /** The card that the rail rests on, or is heading for, and how far it is from there. */
  let index = 0;
  let offset = 0;
  let velocity = 0;
  /** Each movement adds to the strain, which then eases off. */
  let strain = 0;
  let isHeld = false;
  let clock = 0;
  const position = () => rail.center(index) + offset;

  /**
   * @param {number} wanted
   * @param {number} glide The farthest from the card that it starts: 0 for a jump.
   */
  function goTo(wanted, glide = FARTHEST_GLIDE) {
    const from = position();
    index = rail.limit(wanted);
    offset = clamp(from - rail.center(index), -glide, glide);
    isHeld = false;
    clock ||= performance.now();
    onChange();
    onHead?.();
  }

  return {
    position,
    goTo,
    index: () => index,
    isHeld: () => isHeld,

    /**
     * Changes to a newly measured rail, staying on the same card if it is still there.
     * @param {Rail} measured It has at least one card.
     */
    mount(measured) {
      const image = rail.card(index)?.image;
      if (measured.card(index = measured.limit(index)).image !== image) {
        const kept = measured.cards.findIndex((card) => card.image === image);
        index = kept < 0 ? clamp(rail.wrap(index) || 0, 0, measured.count - 1) : kept;
      }
      rail = measured;
    },

    /**
     * Moves the rail with the hand, which holds it until `release`.
     * @param {number} distance
     */
    pull(distance) {
      const end = rail.limit(Math.sign(distance) * 1e6);
      const beyond = (position() + distance - rail.center(end)) * Math.sign(distance);
      const moved = distance * (beyond > 0 ? Math.exp(-beyond / STRETCH) / 2 : 1);
      offset += moved;
      strain += Math.abs(moved);
      velocity = 0;
      isHeld = true;
      onChange();
    },

    /**
     * Settles on the card that the throw would carry to. Even a short flick moves on by one.
     * @param {number} speed Pixels a second.
     */
    release(speed) {
      const carried = isCalm() ? 0 : speed;
      const landing = rail.nearest(position() + carried * THROW_SECONDS);
      const isFlick = landing === index && speed * Math.sign(offset) > FLICK_SPEED;
      goTo(isFlick ? index + Math.sign(speed) : landing);
      // Any faster, and it would swing past the card and back.
      velocity = clamp(carried, -RATE * Math.abs(offset), RATE * Math.abs(offset));
    },

    /**
     * Moves on to a frame's time. Returns how hard the rail is pushed, from 0 toward 1.
     * @param {number} time
     */
    advance(time) {
      const seconds = Math.max(time - (clock || time), 0) / 1000;
      if (!isHeld) {
        const from = offset;
        [offset, velocity] = spring(offset, velocity, RATE, seconds);
        strain += Math.abs(offset - from);
        if (isCalm() || Math.abs(offset) < 0.3) offset = velocity = 0;
      }
      strain *= Math.exp(-RATE * seconds);
      if (isCalm() || strain < 0.3) strain = 0;
      clock = strain || (offset && !isHeld) ? Math.max(time, clock) : 0;
      if (clock) onChange();
      return Math.tanh(strain / FULL_STRAIN);
    },
  };
}
