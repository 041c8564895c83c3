// A critically damped spring, solved exactly, so that its path is the same at any frame rate.

export class Spring {
  value = 0;
  velocity = 0;
  target = 0;
  #time = 0;

  /**
   * @param {number} rate Per second: the higher, the stiffer.
   * @param {number} tolerance How near the target counts as there.
   */
  constructor(rate, tolerance) {
    this.rate = rate;
    this.tolerance = tolerance;
  }

  get isMoving() {
    return Math.abs(this.value - this.target) + Math.abs(this.velocity) / this.rate
      > this.tolerance;
  }

  /** @param {number} target */
  aim(target) {
    if (!this.isMoving) this.#time = performance.now();
    this.target = target;
  }

  /** @param {number} value */
  jump(value) {
    this.value = this.target = value;
    this.velocity = 0;
  }

  /** @param {number} time In milliseconds, like `performance.now()`. */
  advance(time) {
    const seconds = Math.max(time - this.#time, 0) / 1000;
    const offset = this.value - this.target;
    const pull = this.velocity + this.rate * offset;
    const decay = Math.exp(-this.rate * seconds);
    this.value = this.target + (offset + pull * seconds) * decay;
    this.velocity = (this.velocity - this.rate * pull * seconds) * decay;
    this.#time += seconds * 1000;
    if (!this.isMoving) this.jump(this.target);
  }
}
