// What GLSL ES 3.00 lacks. Each function stands under the name of its operation, and T is the
// operand's type.

// remainder
T remainder(T x, T y) {
  return x - y * trunc(x / y);
}

// count_bits
T countBits(T x) {
  uint n = uint(x);
  n -= (n >> 1) & 0x55555555u;
  n = (n & 0x33333333u) + ((n >> 2) & 0x33333333u);
  return T((((n + (n >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24);
}

// reverse_bits
T reverseBits(T x) {
  uint n = uint(x), mask = 0xffffffffu;
  for (int width = 16; width > 0; width >>= 1) {
    mask ^= mask << width;
    n = ((n >> width) & mask) | ((n << width) & ~mask);
  }
  return T(n);
}

// lowest_bit
T lowestBit(T x) {
  uint lowest = uint(x) & -uint(x);
  return T(lowest == 0u ? -1 : (floatBitsToInt(float(lowest)) >> 23) - 127);
}

// highest_bit
T highestBit(T x) {
  uint n = uint(x < T(0) ? ~x : x);
  // With the next bit cleared, the float cannot round up to a higher power of two.
  return T(n == 0u ? -1 : (floatBitsToInt(float(n & ~(n >> 1))) >> 23) - 127);
}
