// Lays soft ellipses over a ground, one at a time. The picture is linear in each ellipse's
// coverage, so for any outline the best opacity has a closed form, and only outlines and paints are
// searched.
#include "page/gradients.h"

#include <math.h>
#include <string.h>

#include "base/color.h"

constexpr int MOST_BLOBS = 8;
constexpr int REFITS = 2;

// The fall in squared error, for each cell and palette, that is worth a blob's bytes.
constexpr float LEAST_GAIN = 2e-5f;

// A part of the picture that differs by less between palettes has a colour of its own.
constexpr float MOST_DRIFT = 0.04f;

// How a blob fades from its centre to its edge. It is nearly a smoothstep, and so shows no rings.
static const struct {
    float distance, share;
} FADE[] = {{0.05f, 1}, {0.25f, 0.87f}, {0.75f, 0.13f}, {1, 0}};

typedef struct {
    const char *parameter;     // or nullptr for a fixed colour
    float colors[PALETTES][4]; // premultiplied
} Paint;

enum { CENTER_X, CENTER_Y, RADIUS_X, RADIUS_Y, OUTLINE_NUMBERS };

typedef struct {
    Paint paint;
    float outline[OUTLINE_NUMBERS]; // in shares of the element's sides
    float opacity;
    float gain;
} Blob;

typedef struct {
    Arena *arena;
    const Sample *samples;
    LIST(Paint) paints;
    Paint ground;
    Blob blobs[MOST_BLOBS];
    int blob_count;
} Fit;

// For each cell, how the error answers to covering it with one paint: by c, it changes by
// c * (c * curvature - 2 * slope).
typedef struct {
    float slope[GLANCE_CELLS], curvature[GLANCE_CELLS];
} Response;

static float coverage(const float outline[], int cell) {
    int column = cell % GLANCE_COLUMNS, row = cell / GLANCE_COLUMNS;
    float x = (((float)column + 0.5f) / GLANCE_COLUMNS - outline[CENTER_X]) / outline[RADIUS_X];
    float y = (((float)row + 0.5f) / GLANCE_ROWS - outline[CENTER_Y]) / outline[RADIUS_Y];
    float distance = fminf(sqrtf(x * x + y * y), 1);
    return 1 - distance * distance * (3 - 2 * distance);
}

// The picture at a cell, with the blob at `index` covering it by `share` of `paint`.
static void composite(const Fit *fit, int cell, int palette, int index, const Paint *paint,
                      float share, float color[4]) {
    memcpy(color, fit->ground.colors[palette], sizeof(float[4]));
    for (int i = 0; i < MAX(fit->blob_count, index + 1); i++) {
        const Blob *blob = &fit->blobs[i];
        const float *top = (i == index ? paint : &blob->paint)->colors[palette];
        float cover = i == index ? share : blob->opacity * coverage(blob->outline, cell);
        for (int channel = 0; channel < 4; channel++)
            color[channel] = top[channel] * cover + color[channel] * (1 - top[3] * cover);
    }
}

static void find_response(const Fit *fit, int index, const Paint *paint, Response *response) {
    *response = (Response){};
    for (int cell = 0; cell < GLANCE_CELLS; cell++) {
        for (int palette = 0; palette < PALETTES; palette++) {
            float bare[4], covered[4];
            composite(fit, cell, palette, index, paint, 0, bare);
            composite(fit, cell, palette, index, paint, 1, covered);
            for (int channel = 0; channel < 4; channel++) {
                float change = covered[channel] - bare[channel];
                response->slope[cell] +=
                    change * (fit->samples[palette].picture[cell][channel] - bare[channel]);
                response->curvature[cell] += change * change;
            }
        }
    }
}

// Gives the blob its best opacity, and keeps it if it beats `best`.
static bool try_blob(const Response *response, Blob blob, Blob *best) {
    float slope = 0, curvature = 1e-9f;
    for (int cell = 0; cell < GLANCE_CELLS; cell++) {
        float cover = coverage(blob.outline, cell);
        slope += cover * response->slope[cell];
        curvature += cover * cover * response->curvature[cell];
    }
    blob.opacity = CLAMP(slope / curvature, 0, 1);
    blob.gain = blob.opacity * (2 * slope - blob.opacity * curvature) / (GLANCE_CELLS * PALETTES);
    if (blob.gain <= best->gain * 1.001f)
        return false;
    *best = blob;
    return true;
}

// Moves and stretches the blob by ever smaller steps, for as long as that helps.
static void climb(const Response *response, Blob *blob) {
    for (int fineness = 1; fineness <= 8; fineness *= 2) {
        bool has_moved = true;
        for (int round = 0; round < 8 && has_moved; round++) {
            has_moved = false;
            for (int move = 0; move < 2 * OUTLINE_NUMBERS; move++) {
                Blob next = *blob;
                float *number = &next.outline[move / 2],
                      step = (move % 2 ? -0.5f : 0.5f) / (float)fineness;
                *number = move / 2 < RADIUS_X ? *number + step / 4
                                              : CLAMP(*number * (1 + step), 0.12f, 9);
                has_moved |= try_blob(response, next, blob);
            }
        }
    }
}

static Blob find_blob(const Response *response, const Paint *paint) {
    static const float RADII[][2] = {{0.25f, 0.3f}, {0.6f, 0.7f}, {2, 0.4f}, {4, 4}};
    constexpr int PLACES = 4;
    Blob best = {*paint, .outline = {0.5f, 0.5f, 1, 1}};
    for (size_t size = 0; size < G_N_ELEMENTS(RADII); size++)
        for (int y = 0; y <= PLACES; y++)
            for (int x = 0; x <= PLACES; x++)
                try_blob(response,
                         (Blob){*paint, .outline = {(float)x / PLACES, (float)y / PLACES,
                                                    RADII[size][0], RADII[size][1]}},
                         &best);
    climb(response, &best);
    return best;
}

static Paint fixed_paint(const float color[4]) {
    Paint paint = {};
    for (int palette = 0; palette < PALETTES; palette++)
        memcpy(paint.colors[palette], color, sizeof paint.colors[palette]);
    return paint;
}

static bool is_fixed(const Paint *paint) {
    for (int palette = 1; palette < PALETTES; palette++)
        for (int channel = 0; channel < 4; channel++)
            if (fabsf(paint->colors[palette][channel] - paint->colors[0][channel]) > MOST_DRIFT)
                return false;
    return true;
}

// The picture's own colours where the fit is worst.
static Paint worst_paint(const Fit *fit) {
    Paint paint = {};
    float worst = -1;
    for (int cell = 0; cell < GLANCE_CELLS; cell++) {
        float color[4], error = 0;
        composite(fit, cell, 0, -1, nullptr, 0, color);
        for (int channel = 0; channel < 4; channel++)
            error += fabsf(color[channel] - fit->samples[0].picture[cell][channel]);
        for (int palette = 0; palette < PALETTES && error > worst; palette++)
            memcpy(paint.colors[palette], fit->samples[palette].picture[cell], sizeof color);
        worst = fmaxf(worst, error);
    }
    return paint;
}

static bool add_blob(Fit *fit) {
    Paint worst = worst_paint(fit), own = fixed_paint(worst.colors[0]);
    Blob best = {};
    for (int i = 0; i < fit->paints.count + is_fixed(&worst); i++) {
        const Paint *paint = i < fit->paints.count ? &fit->paints.items[i] : &own;
        Response response;
        find_response(fit, fit->blob_count, paint, &response);
        Blob blob = find_blob(&response, paint);
        best = blob.gain > best.gain ? blob : best;
    }
    if (best.gain < LEAST_GAIN)
        return false;
    fit->blobs[fit->blob_count++] = best;
    return true;
}

// Earlier blobs were placed with no thought of later ones.
static void refit_blobs(Fit *fit) {
    for (int i = 0; i < fit->blob_count; i++) {
        Blob *blob = &fit->blobs[i];
        Response response;
        find_response(fit, i, &blob->paint, &response);
        blob->gain = -1;
        try_blob(&response, *blob, blob);
        climb(&response, blob);
    }
}

// The picture's mean if that is its own. Or else `paper`, so that a transparent one lets the page
// through, or the parameter that is nearest to the mean.
static Paint choose_ground(const Fit *fit) {
    Paint mean = {};
    for (int palette = 0; palette < PALETTES; palette++)
        for (int cell = 0; cell < GLANCE_CELLS; cell++)
            for (int channel = 0; channel < 4; channel++)
                mean.colors[palette][channel] +=
                    fit->samples[palette].picture[cell][channel] / GLANCE_CELLS;
    Paint ground = fixed_paint(mean.colors[0]);
    if (is_fixed(&mean))
        return ground;
    float least = INFINITY;
    EACH (paint, fit->paints) {
        if (!g_strcmp0(paint->parameter, "paper"))
            return *paint;
        float error = 0;
        for (int palette = 0; palette < PALETTES; palette++)
            for (int channel = 0; channel < 4; channel++)
                error += powf(paint->colors[palette][channel] - mean.colors[palette][channel], 2);
        if (error < least && paint->parameter) {
            least = error;
            ground = *paint;
        }
    }
    return ground;
}

static void list_paints(Fit *fit) {
    // Past this many, the search would take longer than the picture is worth.
    constexpr int MOST_PARAMETERS = 12;
    for (int i = 0; i < MIN(fit->samples->color_count, MOST_PARAMETERS); i++) {
        Paint paint = {.parameter = fit->samples->colors[i].name};
        for (int palette = 0; palette < PALETTES; palette++) {
            const float *color = fit->samples[palette].colors[i].value;
            for (int channel = 0; channel < 4; channel++)
                paint.colors[palette][channel] = color[channel] * (channel < 3 ? color[3] : 1);
        }
        PUSH(fit->arena, fit->paints, paint);
    }
    PUSH(fit->arena, fit->paints, fixed_paint((float[]){0, 0, 0, 1}));
    PUSH(fit->arena, fit->paints, fixed_paint((float[]){1, 1, 1, 1}));
}

static const char *spell_paint(Arena *arena, const Paint *paint) {
    if (paint->parameter)
        return arena_format(arena, "var(--scrim-use-%s)", paint->parameter);
    const float *color = paint->colors[0];
    float alpha = fmaxf(color[3], 1e-6f);
    char *text = NEW_ARRAY(arena, char, sizeof "#rrggbbaa");
    color_format((float[]){color[0] / alpha, color[1] / alpha, color[2] / alpha, color[3]}, text);
    return text;
}

static long percent(float share) {
    return lroundf(share * 100);
}

static void spell_blob(GString *css, Arena *arena, const Blob *blob) {
    const float *outline = blob->outline;
    // Its stops have one colour, so Oklab would only double the cost of painting it.
    g_string_append_printf(css, "radial-gradient(%ld%% %ld%% at %ld%% %ld%% in srgb",
                           percent(outline[RADIUS_X]), percent(outline[RADIUS_Y]),
                           percent(outline[CENTER_X]), percent(outline[CENTER_Y]));
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(FADE); i++)
        g_string_append_printf(css, ", color-mix(in srgb, %s %ld%%, #0000) %ld%%",
                               spell_paint(arena, &blob->paint),
                               percent(blob->opacity * FADE[i].share), percent(FADE[i].distance));
    g_string_append(css, ", #0000)");
}

Gradients gradients_fit(Arena *arena, const Sample samples[PALETTES], bool is_opaque) {
    Fit fit = {.arena = arena, .samples = samples};
    list_paints(&fit);
    if (is_opaque)
        fit.ground = choose_ground(&fit);
    while (fit.blob_count < MOST_BLOBS && add_blob(&fit))
        continue;
    for (int i = 0; i < REFITS; i++)
        refit_blobs(&fit);

    GString *image = arena_text(arena);
    for (int i = fit.blob_count - 1; i >= 0; i--)
        spell_blob(g_string_append(image, image->len ? ",\n    " : ""), arena, &fit.blobs[i]);
    return (Gradients){spell_paint(arena, &fit.ground), image->len ? image->str : "none"};
}
