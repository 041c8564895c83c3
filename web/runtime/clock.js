// Keeps time within the reach of a shader's 32-bit floats.

/**
 * After two hours, time swings between one hour and two, so it neither stutters nor jumps.
 * @param {number} seconds
 */
export function shaderTime(seconds) {
  const HOUR = 3600;
  const age = Math.abs(seconds);
  return age < HOUR * 2 ? seconds : Math.sign(seconds) * (HOUR + Math.abs(age % (HOUR * 2) - HOUR));
}
