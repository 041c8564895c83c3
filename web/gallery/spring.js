// A critically damped spring, solved exactly, so that its path is the same at any frame rate.

/**
 * Where a spring is, and how fast it goes, some time after it was let go.
 * @param {number} offset From where it rests.
 * @param {number} velocity
 * @param {number} rate Per second: the higher, the stiffer.
 * @param {number} seconds
 */
export function spring(offset, velocity, rate, seconds) {
  const pull = velocity + rate * offset;
  const decay = Math.exp(-rate * seconds);
  return [(offset + pull * seconds) * decay, (velocity - rate * pull * seconds) * decay];
}
