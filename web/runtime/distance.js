// Signed distance to the edge of a mask, in linear time: the lower envelope of parabolas, along
// columns and then rows, as Felzenszwalb and Huttenlocher do.

const FAR = 1e9;

/**
 * Replaces each item of a line with the least of any item plus the square of its distance.
 * @param {Float32Array} grid
 * @param {number} length
 * @param {number} stride from one item of a line to the next
 * @param {number} lineStride
 */
function spread(grid, length, stride, lineStride) {
  const heights = new Float64Array(length);
  const roots = new Int32Array(length); // of the parabolas in the envelope
  const starts = new Float64Array(length); // from where each is the lowest
  for (let line = 0; line < grid.length / length; line++) {
    const first = line * lineStride;
    let top = -1;
    for (let i = 0; i < length; i++) {
      heights[i] = grid[first + i * stride];
      if (heights[i] >= FAR) continue;
      let start = -Infinity;
      for (; top >= 0; top--) {
        const root = roots[top];
        start = (heights[i] - heights[root] + i * i - root * root) / (2 * (i - root));
        if (start > starts[top]) break;
      }
      roots[++top] = i;
      starts[top] = top ? start : -Infinity;
    }
    for (let i = length - 1; i >= 0 && top >= 0; i--) {
      while (starts[top] > i) top--;
      grid[first + i * stride] = heights[roots[top]] + (i - roots[top]) ** 2;
    }
  }
}

/**
 * In texels, negative inside. A partly covered texel places the edge within it.
 * @param {ImageData} mask its alpha is the coverage
 */
export function signedDistances({ data, width, height }) {
  const [outside, inside] = [1, -1].map((sign) => {
    const squares = new Float32Array(width * height);
    for (let i = 0; i < squares.length; i++) {
      const gap = sign * (0.5 - data[i * 4 + 3] / 255);
      // Measured to half a texel past the edge, so that a hard edge falls between two texels.
      squares[i] = gap >= 0.5 ? FAR : (gap + 0.5) ** 2;
    }
    spread(squares, height, width, 1);
    spread(squares, width, 1, width);
    return squares;
  });
  return outside.map((square, i) => {
    const alpha = data[i * 4 + 3];
    if (alpha % 255) return 0.5 - alpha / 255;
    return alpha ? 0.5 - Math.sqrt(inside[i]) : Math.sqrt(square) - 0.5;
  });
}
