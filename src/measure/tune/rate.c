// Motion is smooth when nothing moves by more than a CSS pixel between frames, or else changes by
// so little that no step is seen. So a pixel jumps when its next colour is well outside the colours
// that it and its neighbours have now.
#include "measure/tune/rate.h"

#include <math.h>

// 60, 30, 20 and 15 frames a second, each with room for the formula to stray.
static const double STEPS[] = {1.5, 2.5, 3.5, 4.5};

constexpr int UNSEEN_CHANGE = 2;
constexpr double JUMPS_ALLOWED = 0.003;
constexpr int MOST_WINDOWS = 4;

static bool has_jumped(const Window *now, const Window *later, int x, int y, int distance) {
    for (int lane = 0; lane < 4; lane++) {
        int next = later->rgba[y][x][lane], low = now->rgba[y][x][lane], high = low;
        if (abs(next - low) <= UNSEEN_CHANGE)
            continue;
        for (int shift = -distance; shift <= distance; shift++) {
            int across = now->rgba[y][x + shift][lane], down = now->rgba[y + shift][x][lane];
            low = MIN(low, MIN(across, down));
            high = MAX(high, MAX(across, down));
        }
        if (next < low - UNSEEN_CHANGE || next > high + UNSEEN_CHANGE)
            return true;
    }
    return false;
}

// The share of the window's pixels that jump in so many seconds; all, if it cannot be drawn.
static double share_of_jumps(Reference *reference, const Window *window, double seconds) {
    Window later;
    if (!window || !reference_draw_later(reference, window, seconds, &later))
        return 1;
    int distance = MAX((int)reference->scene.pixel_ratio, 1), jumps = 0;
    for (int y = distance; y < WINDOW_SIDE - distance; y++)
        for (int x = distance; x < WINDOW_SIDE - distance; x++)
            jumps += has_jumped(window, &later, x, y, distance);
    return jumps / pow(WINDOW_SIDE - 2 * distance, 2);
}

// What is rare may not jump at all, as it comes or as it goes.
static Outcome run_frames(const void *, Reference *reference, double step) {
    double seconds = floor(step) / NOMINAL_FRAME_RATE, jumps = 0;
    if (reference->has_spot) {
        const Window *spot = reference_spot(reference);
        double back = fmin(seconds, reference->scene.time);
        return (Outcome){.is_same = !share_of_jumps(reference, spot, seconds) &&
                                    !share_of_jumps(reference, spot, -back)};
    }
    for (int i = 0; i < MOST_WINDOWS && jumps <= JUMPS_ALLOWED; i++) {
        const Window *window = reference_window(reference, i);
        jumps += share_of_jumps(reference, window, seconds) * (window ? window->weight : 1) /
                 MOST_WINDOWS;
    }
    return (Outcome){.is_same = jumps <= JUMPS_ALLOWED};
}

Found rate_find(Survey *survey) {
    Test test = {run_frames, nullptr, STEPS, G_N_ELEMENTS(STEPS), INFINITY};
    bool may_slow = search_pilots(survey, &test, STEPS[0]).is_same && survey_sees_all(survey);
    return may_slow ? search_formula(survey->arena, survey, &test) : (Found){};
}
