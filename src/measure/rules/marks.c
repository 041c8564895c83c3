// The page's own marking, which this follows, is in src/page/passes/layers.wgsl.
#include "measure/rules/marks.h"

#include <math.h>

// Weighs the side of a cell between b and c, from four samples in a line.
static float side_weight(Method method, float a, float b, float c, float d) {
    if (method == METHOD_REST)
        return MAX(MAX(fabsf(a), fabsf(b)), MAX(fabsf(c), fabsf(d)));
    float near = fabsf(a - 2 * b + c), far = fabsf(b - 2 * c + d);
    return MIN(MAX(near, far), MIN(near, far) + fabsf(c - b));
}

static float cell_weight(const Window *window, Method method, int x, int y) {
    const float (*s)[WINDOW_SAMPLES][4] = window->samples;
    float weights[4] = {};
    for (int side = 1; side <= 2; side++) {
        for (int lane = 0; lane < 4; lane++) {
            float across = side_weight(method, s[y + side][x][lane], s[y + side][x + 1][lane],
                                       s[y + side][x + 2][lane], s[y + side][x + 3][lane]);
            float down = side_weight(method, s[y][x + side][lane], s[y + 1][x + side][lane],
                                     s[y + 2][x + side][lane], s[y + 3][x + side][lane]);
            weights[lane] = MAX(weights[lane], MAX(across, down));
        }
    }
    return MAX(MAX(weights[0], weights[1]), MAX(weights[2], weights[3]));
}

// A tile shades the least rectangle around its marked cells. `marked` has a bit for each cell of
// each row; the cells that are shaded are added to `shaded`.
static bool shade_tile(const uint32_t *marked, uint32_t columns, int cells, uint32_t *shaded) {
    uint32_t any = 0;
    int top = cells, bottom = 0;
    for (int y = 0; y < cells; y++) {
        if (marked[y] & columns) {
            any |= marked[y] & columns;
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    for (int y = top; y < bottom; y++)
        shaded[y] |= (1U << g_bit_storage(any)) - (any & -any);
    return any;
}

static Outcome outcome_of(const Window *window, const uint32_t *marked, int cells) {
    Outcome outcome = {};
    uint32_t shaded[WINDOW_CELLS] = {};
    for (int y = 0; cells && y < WINDOW_CELLS; y += cells) {
        for (int x = 0; x < WINDOW_CELLS; x += cells) {
            if (shade_tile(&marked[y], ((1U << cells) - 1) << x, cells, &shaded[y]))
                outcome.coverage.drawn += (double)(cells * cells) / (WINDOW_CELLS * WINDOW_CELLS);
        }
    }
    int count = 0;
    for (int y = 0; y < WINDOW_CELLS; y++) {
        for (int x = 0; x < WINDOW_CELLS; x++) {
            if (shaded[y] >> x & 1) {
                count++;
            } else {
                outcome.squares += window->errors[y][x].squares;
                outcome.off += window->errors[y][x].off;
            }
        }
    }
    outcome.coverage.shaded = (double)count / (WINDOW_CELLS * WINDOW_CELLS);
    return outcome;
}

void marks_judge(const Window *window, Method method, Outcome outcomes[OPTIONS]) {
    outcomes[0] = outcome_of(window, nullptr, 0);
    if (method == METHOD_GRID)
        return;

    float tolerances[TOLERANCES];
    for (int rung = 0; rung < TOLERANCES; rung++)
        tolerances[rung] = option_tolerance(method, 1 + rung);
    uint32_t marked[TOLERANCES][WINDOW_CELLS] = {};
    for (int y = 0; y < WINDOW_CELLS; y++) {
        for (int x = 0; x < WINDOW_CELLS; x++) {
            float weight = cell_weight(window, method, x, y);
            for (int rung = TOLERANCES - 1; rung >= 0 && weight > tolerances[rung]; rung--)
                marked[rung][y] |= 1U << x;
        }
    }
    for (int option = 1; option < OPTIONS; option++)
        outcomes[option] =
            outcome_of(window, marked[option_rung(option)], option_tile_cells(option));
}
