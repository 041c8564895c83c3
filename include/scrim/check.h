// Trying a shader with every input varied, and wherever it may draw something rare. All results are
// sampled.
#pragma once

#include "render.h"

typedef enum { SCRIM_BOTH_THEMES, SCRIM_LIGHT_THEME, SCRIM_DARK_THEME } ScrimThemes;

typedef struct {
    const char *text_color; // a CSS colour; without it contrast is not measured
    ScrimThemes themes;
} ScrimCheckOptions;

// One pixel of one frame, which scrim_render draws again.
typedef struct {
    ScrimScene scene;
    int x, y;                     // from the top left
    const ScrimValue *parameters; // that must be set to bring it on
    size_t parameter_count;
} ScrimSpot;

typedef struct {
    const char *file;
    int line;
    const char *excerpt; // or NULL
} ScrimLine;

// An operation whose result has no defined value, and on which a pixel's colour depends.
typedef struct {
    ScrimLine source;
    const char *cause;
    bool is_nan;      // in the shader that is shipped, so the check fails
    bool is_repaired; // only as written: scrim gives it one meaning on every device
    ScrimSpot first;
} ScrimFault;

// WCAG 1.4.3, for text of ordinary size.
typedef struct {
    bool is_measured, is_enough;
    double ratio, needed;
    char background[10]; // as #rrggbb
    ScrimSpot worst;
} ScrimContrast;

// WCAG 2.3.1. The rest describes the second with the most flashes.
typedef struct {
    bool is_found;
    double flashes;   // in that second
    double area;      // the share of a 10 degree field that flashes
    ScrimSpot centre; // of that field, at the end of the second
} ScrimFlash;

typedef struct {
    ScrimFlash general, red;
    double seconds; // that were watched
} ScrimFlashing;

// Colour beyond white, which the screen cuts off.
typedef struct {
    double share, worst_share; // of the pixels: in all frames, and in the worst
    ScrimSpot brightest;       // in the worst frame
} ScrimBlownOut;

typedef struct {
    ScrimLine source;
    double share;
} ScrimLineCost;

enum { SCRIM_COSTLY_LINES = 5 };

typedef struct {
    double per_pixel; // in rough GPU cycles, where an addition is 1
    ScrimLineCost lines[SCRIM_COSTLY_LINES];
    size_t line_count;
} ScrimCost;

typedef struct {
    bool passes; // no NaN, enough contrast, no flashing, and not flat for want of a value
    size_t frames, pixels;
    const ScrimFault *faults;
    size_t fault_count;
    ScrimContrast contrast;
    ScrimFlashing flashing;
    ScrimBlownOut blown_out;
    ScrimCost cost;

    bool is_flat;             // every frame is one colour until the pointer comes
    const char *const *unset; // the parameters that it reads and that have no default
    size_t unset_count;
    const ScrimLine *unseen; // may draw something that was never seen, and so never checked
    size_t unseen_count;
} ScrimReport;

// Why the options cannot be used, or NULL if they can.
SCRIM_API const char *scrim_check_problem(const ScrimCheckOptions *options);

// The report lives as long as the shader. A shader that fails the check still has one.
SCRIM_API const ScrimReport *scrim_check(ScrimShader *shader, const ScrimCheckOptions *options,
                                         ScrimLog *log);
