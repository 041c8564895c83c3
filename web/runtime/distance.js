// Signed distance to the edge of a mask, in linear time, as src/compile/distance.c finds it. Texels
// at the edge place it between their centres, and two sweeps hand the nearest such point on.

const FAR = 1e4;

/**
 * The slope along one axis. Only the side where the edge lies is whole: the other levels off.
 * @param {number} before
 * @param {number} after
 */
const steeper = (before, after) => Math.abs(before) > Math.abs(after) ? before : after;

/**
 * In texels, negative inside.
 * @param {ImageData} mask its alpha is the coverage
 */
export function signedDistances({ data, width, height }) {
  // From each texel to the nearest point of the edge that is known.
  const xs = new Float32Array(width * height).fill(FAR);
  const ys = new Float32Array(width * height);
  const cover = (/** @type {number} */ i) => data[4 * i + 3] / 255 - 0.5;

  for (let i = 0; i < xs.length; i++) {
    const own = cover(i);
    const left = i % width ? cover(i - 1) : own;
    const right = (i + 1) % width ? cover(i + 1) : own;
    const above = i >= width ? cover(i - width) : own;
    const below = i + width < xs.length ? cover(i + width) : own;
    if (own * left > 0 && own * right > 0 && own * above > 0 && own * below > 0) continue;
    const x = steeper(own - left, right - own);
    const y = steeper(own - above, below - own);
    xs[i] = -own * x / (x * x + y * y);
    ys[i] = -own * y / (x * x + y * y);
  }

  /** @type {(i: number, stepX: number, stepY: number) => void} */
  const takeNearer = (i, stepX, stepY) => {
    const other = i + stepY * width + stepX;
    const x = xs[other] + stepX;
    const y = ys[other] + stepY;
    if (x * x + y * y < xs[i] ** 2 + ys[i] ** 2) {
      xs[i] = x;
      ys[i] = y;
    }
  };
  for (const down of [1, -1]) {
    for (let row = 0; row < height; row++) {
      const first = (down > 0 ? row : height - 1 - row) * width;
      const last = first + width - 1;
      for (let i = first; i <= last; i++) {
        if (i > first) takeNearer(i, -1, 0);
        if (!row) continue;
        if (i > first) takeNearer(i, -1, -down);
        takeNearer(i, 0, -down);
        if (i < last) takeNearer(i, 1, -down);
      }
      for (let i = last - 1; i >= first; i--) takeNearer(i, 1, 0);
    }
  }
  return xs.map((x, i) => Math.sqrt(x * x + ys[i] ** 2) * (cover(i) > 0 ? -1 : 1));
}
