#include "measure/tune/cost.h"

#include <math.h>

// Each is the dearer of what a software renderer and a real GPU were seen to charge, so that a plan
// that wins here wins on both.
constexpr int COST_PIXEL = 70;         // starting a pixel, dithering it and writing it out
constexpr int COST_TEXEL = 45;         // reading one texel of bytes that neighbours read too
constexpr int COST_FLOAT_TEXEL = 85;   // the same of halves or floats
constexpr int COST_STRETCH = 130;      // reading between four, by the sampler
constexpr int COST_BAKED_BYTES = 120;  // reading a texel that no other pixel shares
constexpr int COST_BAKED_FLOATS = 150; // the same, of floats
constexpr int COST_MARK = 250;         // weighing one cell, apart from its texels
constexpr int COST_TILE = 9000;        // six vertices
constexpr int COST_TRIANGLES = 20000;  // setting up two that are not empty
constexpr double COST_PASS = 1;        // starting one, shared among a large window's pixels

// Tiles hold the edges, where rays march longest and lanes diverge.
constexpr double SHADED_PREMIUM = 1.15;

// How much of a tile is shaded, when any is.
constexpr double TILE_FULLNESS = 0.7;

// Both triangles of a tile shade the blocks on their diagonal: this many pixels for each of a side.
constexpr double DIAGONAL_PIXELS = 5;

double cost_of_every_pixel(double shading) {
    return COST_PIXEL + shading;
}

static double cost_of_tiles(Prices prices, double spacing, int cells, Coverage coverage) {
    double texels = 4.0 * (cells + 3) / cells, side = spacing * cells;
    double drawn = fmin(coverage.shaded / TILE_FULLNESS, 1);
    double share = fmin(coverage.work * SHADED_PREMIUM, 1) * (1 + DIAGONAL_PIXELS / side);
    return (COST_MARK + texels * COST_TEXEL) / (spacing * spacing) +
           (COST_TILE + drawn * (COST_TRIANGLES + 6 * prices.steady)) / (side * side) +
           share * cost_of_every_pixel(prices.whole);
}

static double cost_of_fill(const Plan *plan, double tail) {
    switch (plan->method) {
    case METHOD_REST: return cost_of_every_pixel(COST_BAKED_BYTES);
    case METHOD_BAKE: return cost_of_every_pixel(tail + COST_BAKED_FLOATS);
    default:
        return cost_of_every_pixel(tail) +
               (plan->format == FORMAT_FLOATS ? 5 * COST_FLOAT_TEXEL : COST_STRETCH);
    }
}

double cost_of_plan(const Plan *plan, Prices prices, const double spacing[2], Coverage coverage) {
    double passes = (plan->method != METHOD_SHRINK) + (plan->tile_cells ? 2 : 0);
    double sample = cost_of_every_pixel(plan->head ? prices.head : prices.whole);
    if (plan->method == METHOD_SHARPEN)
        sample += cost_of_every_pixel(5 * COST_FLOAT_TEXEL);
    double cost = plan->method == METHOD_BAKE ? 0 : sample / (spacing[0] * spacing[1]);
    if (!method_scales_target(plan->method))
        cost += cost_of_fill(plan, prices.tail);
    if (plan->tile_cells)
        cost += cost_of_tiles(prices, spacing[0], plan->tile_cells, coverage);
    return cost + passes * COST_PASS;
}
