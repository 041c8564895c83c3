// The formulas of codes.def, in terms of its primitives. The kernels include this after primitives
// that compute, and the code generator after primitives that write instructions, so both give the
// same bits. Each polynomial is a minimax fit, good to about one part in ten million.
#pragma once

#include <float.h>
#include <math.h>

#define POLYNOMIAL(x, ...) \
    polynomial(x, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

constexpr float PI = 3.14159265F;
constexpr float LN_2 = 0.693147181F;
constexpr float LOG2_E = 1.44269504F;

// Coefficients run from the highest power down.
INLINE Vector polynomial(Vector x, const float *coefficients, int count) {
    Vector sum = number(coefficients[0]);
    UNROLLED for (int i = 1; i < count; i++) sum = mul_add(sum, x, number(coefficients[i]));
    return sum;
}

INLINE Vector magnitude(Vector x) {
    return bit_and(x, bits(0x7fffffff));
}

INLINE Vector times_sign(Vector x, Vector sign) {
    return bit_xor(x, bit_and(sign, bits(0x80000000)));
}

INLINE Vector minimum(Vector a, Vector b) {
    return HAS_MINIMUM(a) ? least(a, b) : choose(a, lesser(a, b), equal(b, b));
}

INLINE Vector maximum(Vector a, Vector b) {
    return HAS_MINIMUM(a) ? greatest(a, b) : choose(a, greater(a, b), equal(b, b));
}

INLINE Vector float_to_int(Vector x) {
    Vector saturated = choose(to_int(x), bits(INT32_MAX), less_equal(number(0x1p31F), x));
    return bit_and(saturated, equal(x, x));
}

INLINE Vector float_to_uint(Vector x) {
    Vector positive = greater(x, number(0));
    Vector is_high = less_equal(number(0x1p31F), positive);
    Vector wrapped = to_int(sub(positive, bit_and(is_high, number(0x1p32F))));
    return bit_or(wrapped, less_equal(number(0x1p32F), positive));
}

INLINE Vector uint_to_float(Vector x) {
    Vector high = to_float(shift_uint(x, bits(16)));
    return mul_add(high, number(0x1p16F), to_float(bit_and(x, bits(0xffff))));
}

// An angle less its whole half turns: a share of a turn from -1/4 to 1/4, and the sign that they
// give to a sine or cosine. 1 / 2pi is held in two floats, which keeps a billion radians accurate.
typedef struct {
    Vector turn, sign;
} Reduced;

INLINE Reduced reduce(Vector angle) {
    Vector high = number(0.159154937F), low = number(6.42063833e-9F);
    Vector turn = mul_add(angle, low, residue(angle, high, round_even(mul(angle, high))));
    // The sum is rounded to a half, and its lowest bit tells whether the halves are odd.
    Vector shifter = number(0x1.8p22F), shifted = add(turn, shifter);
    return (Reduced){sub(turn, sub(shifted, shifter)), shift_left(shifted, bits(31))};
}

// The last digits are chosen so that the peak is exactly 1, with and without fused rounding.
INLINE Vector sine_of_turn(Vector turn) {
    return mul(turn, POLYNOMIAL(mul(turn, turn), 39.6809196F, -76.5749893F, 81.602356F,
                                -41.3416824F, 6.28318548F));
}

INLINE Vector cosine_of_turn(Vector turn) {
    return POLYNOMIAL(mul(turn, turn), 56.3406487F, -85.2540054F, 64.9352188F, -19.7391815F, 1);
}

INLINE Vector sine(Vector x) {
    Reduced angle = reduce(x);
    return sine_of_turn(bit_xor(angle.turn, angle.sign));
}

INLINE Vector cosine(Vector x) {
    Reduced angle = reduce(x);
    return bit_xor(cosine_of_turn(angle.turn), angle.sign);
}

// The cosine as a sine keeps its relative accuracy near the poles.
INLINE Vector tangent(Vector x) {
    Vector turn = reduce(x).turn;
    Vector rest = greater(number(7e-9F), sub(number(0.25F), magnitude(turn)));
    return divide(sine_of_turn(turn), sine_of_turn(rest));
}

INLINE Vector arctangent(Vector y, Vector x) {
    Vector rise = magnitude(y), run = magnitude(x), is_steep = less(run, rise);
    Vector longer = greater(number(FLT_MIN), choose(run, rise, is_steep));
    Vector slope = divide(choose(rise, run, is_steep), longer);
    Vector angle =
        mul(slope, POLYNOMIAL(mul(slope, slope), -0.00490984786F, 0.0250354353F, -0.0606097616F,
                              0.0999545455F, -0.140503749F, 0.199756086F, -0.333324641F, 1));
    angle = choose(angle, sub(number(PI / 2), angle), is_steep);
    angle = choose(angle, sub(number(PI), angle), less(x, number(0)));
    return times_sign(angle, y);
}

INLINE Vector other_leg(Vector x) {
    return square_root(mul(sub(number(1), x), add(number(1), x)));
}

INLINE Vector arcsine(Vector x) {
    return arctangent(x, other_leg(x));
}

INLINE Vector arccosine(Vector x) {
    return arctangent(other_leg(x), x);
}

INLINE Vector power_of_two(Vector x) {
    x = lesser(number(128), greater(number(-127), x));
    // The sum's low bits are the nearest whole power, biased as a float's exponent is.
    Vector shifter = number(0x1.8p23F + 127), shifted = add(x, shifter);
    Vector fraction = sub(x, sub(shifted, shifter));
    return mul(shift_left(shifted, bits(23)),
               POLYNOMIAL(fraction, 0.00132647273F, 0.00967151299F, 0.0555073358F, 0.240222424F,
                          0.693147004F, 1));
}

INLINE Vector logarithm(Vector x) {
    // x is 2^exponent times a number between the square roots of a half and of two.
    Vector exponent = shift_int(sub_int(x, number(0.707106781F)), bits(23));
    Vector excess = sub(sub_int(x, shift_left(exponent, bits(23))), number(1));
    Vector ratio = POLYNOMIAL(excess, -0.145811513F, 0.234042302F, -0.248876885F, 0.287098706F,
                              -0.360239625F, 0.480923235F, -0.721352816F, 1.4426949F);
    Vector finite = mul_add(excess, ratio, to_float(exponent));
    // The difference is infinite along with x, and otherwise too low to matter.
    Vector positive = greater(finite, sub(x, number(FLT_MAX)));
    Vector otherwise = bit_or(number(-INFINITY), not_equal(x, number(0)));
    return choose(otherwise, positive, less(number(0), x));
}

INLINE Vector half_exponential(Vector x) {
    return power_of_two(mul_add(x, number(LOG2_E), number(-1)));
}

INLINE Vector natural_logarithm(Vector x) {
    return mul(logarithm(x), number(LN_2));
}

// Near zero the usual forms of the odd functions cancel, so x + cubic * x^3 takes over.
INLINE Vector odd_function(Vector x, Vector of_magnitude, float cubic) {
    Vector series = mul(x, mul_add(mul(x, x), number(cubic), number(1)));
    return choose(times_sign(of_magnitude, x), series, less(magnitude(x), number(0.05F)));
}

INLINE Vector sine_h(Vector x) {
    Vector half = half_exponential(magnitude(x));
    return odd_function(x, sub(half, divide(number(0.25F), half)), 1.0F / 6);
}

INLINE Vector cosine_h(Vector x) {
    Vector half = half_exponential(magnitude(x));
    return add(half, divide(number(0.25F), half));
}

INLINE Vector tangent_h(Vector x) {
    Vector decay = power_of_two(mul(magnitude(x), number(-2 * LOG2_E)));
    return odd_function(x, divide(sub(number(1), decay), add(number(1), decay)), -1.0F / 3);
}

INLINE Vector arcsine_h(Vector x) {
    Vector sum = add(magnitude(x), square_root(mul_add(x, x, number(1))));
    return odd_function(x, natural_logarithm(sum), -1.0F / 6);
}

INLINE Vector arccosine_h(Vector x) {
    Vector root = mul(square_root(sub(x, number(1))), square_root(add(x, number(1))));
    return natural_logarithm(add(x, root));
}

INLINE Vector arctangent_h(Vector x) {
    Vector ratio = divide(add(number(1), magnitude(x)), sub(number(1), magnitude(x)));
    return odd_function(x, mul(natural_logarithm(ratio), number(0.5F)), 1.0F / 3);
}
