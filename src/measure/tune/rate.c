// Motion is smooth when nothing moves by more than a CSS pixel between frames, or else changes by
// so little that no step is seen. So a pixel jumps when its next colour is well outside the colours
// that it and its neighbours have now.
#include "measure/tune/rate.h"

#include <math.h>

// 60, 30, 20 and 15 frames a second, each with room for the formula to stray.
static const double STEPS[] = {1.7, 2.7, 3.7, 4.5};

// In steps of 1/255: a change that goes unseen over a wide area, and one that does in a small one.
constexpr int UNSEEN_CHANGE = 2;
constexpr int FAINT_CHANGE = 8;

constexpr double JUMPS_ALLOWED = 0.003;
constexpr int MOST_WINDOWS = 4;

static bool has_jumped(const Window *now, const Window *later, int x, int y, int distance,
                       int unseen) {
    for (int lane = 0; lane < 4; lane++) {
        int next = later->rgba[y][x][lane], low = now->rgba[y][x][lane], high = low;
        if (abs(next - low) <= unseen)
            continue;
        for (int shift = -distance; shift <= distance; shift++) {
            int across = now->rgba[y][x + shift][lane], down = now->rgba[y + shift][x][lane];
            low = MIN(low, MIN(across, down));
            high = MAX(high, MAX(across, down));
        }
        if (next < low - unseen || next > high + unseen)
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
            jumps += has_jumped(window, &later, x, y, distance,
                                reference->has_spot ? FAINT_CHANGE : UNSEEN_CHANGE);
    return jumps / pow(WINDOW_SIDE - 2 * distance, 2);
}

// What is rare may not jump at all, as it comes or as it goes.
bool rate_is_smooth(Reference *reference, double step) {
    double seconds = floor(step) / NOMINAL_FRAME_RATE, jumps = 0;
    if (reference->has_spot) {
        const Window *spot = reference_spot(reference);
        return !share_of_jumps(reference, spot, seconds) &&
               !share_of_jumps(reference, spot, -fmin(seconds, reference->scene.time));
    }
    for (int i = 0; i < MOST_WINDOWS && jumps <= JUMPS_ALLOWED; i++) {
        const Window *window = reference_window(reference, i);
        jumps += share_of_jumps(reference, window, seconds) * (window ? window->weight : 1) /
                 MOST_WINDOWS;
    }
    return jumps <= JUMPS_ALLOWED;
}

static Outcome run_frames(const void *, Reference *reference, double step) {
    return (Outcome){.is_same = rate_is_smooth(reference, step)};
}

Found rate_find(Survey *survey) {
    Test test = {run_frames, nullptr, STEPS, G_N_ELEMENTS(STEPS), 1, 0};
    bool may_slow = search_pilots(survey, &test, STEPS[0]).is_same && survey_sees_all(survey);
    return may_slow ? search_formula(survey->arena, survey, &test) : (Found){};
}
