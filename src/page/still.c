#include "page/still.h"

#include <math.h>
#include <string.h>

#include "ir/passes.h"

// In the cycles of renderer_profile. A costlier effect is drawn with fewer pixels.
constexpr double POSTER_WORK = 1e10;
constexpr double GLANCE_WORK = 2e8;
constexpr double GLANCE_SCALE = 0.25;
// Buffers that keep their size are replayed only as far as this goes.
constexpr double REPLAY_WORK = 4e10;

constexpr float COMPRESSION_ERROR = 0.04f;

typedef struct {
    const Effect *effect;
    Log *log;
    Executor *developed; // holds a state that serves for any colours, or is nullptr
} Painter;

// Premultiplied, and as a screen of a lower pixel ratio would show the scene. No pixels after an
// error.
static Image draw(Painter painter, Scene scene, double work, double most_scale) {
    const Effect *effect = painter.effect;
    // A change of size would blur the state that is kept.
    if (painter.developed) {
        work = POSTER_WORK;
        most_scale = 1;
    }
    scene.time = effect->least_step
                     ? fmin(DEVELOPED_SECONDS, REPLAY_WORK / effect->least_step / STEPS_A_SECOND)
                     : 0;
    double whole = (effect->cost + effect->step_cost * scene.time * STEPS_A_SECOND) * scene.width *
                   scene.height;
    scene.pixel_ratio = (float)fmin(sqrt(work / fmax(whole, 1)), most_scale);
    scene.width = (int)ceilf(scene.width * scene.pixel_ratio);
    scene.height = (int)ceilf(scene.height * scene.pixel_ratio);

    g_autoptr(Arena) targets = arena_new();
    Image image = image_new(effect->arena, scene.width, scene.height);
    Executor *executor =
        painter.developed ? painter.developed : executor_new(targets, effect->pipelines);
    return executor_draw(executor, &scene, (Rect){}, image.rgba, painter.log) ? image : (Image){};
}

// The means of a grid of cells over the columns from `left` on, as shares of the image's width.
static void shrink(Image image, double left, double width, Glance glance) {
    for (int cell = 0; cell < GLANCE_CELLS; cell++) {
        int column = cell % GLANCE_COLUMNS, row = cell / GLANCE_COLUMNS;
        double step = width * image.width / GLANCE_COLUMNS;
        int x0 = (int)(left * image.width + column * step), y0 = row * image.height / GLANCE_ROWS;
        int x1 = MIN(x0 + (int)ceil(step), image.width);
        int y1 = MAX((row + 1) * image.height / GLANCE_ROWS, y0 + 1);
        for (int channel = 0; channel < 4; channel++) {
            int sum = 0;
            for (int y = y0; y < y1; y++)
                for (int x = x0; x < x1; x++)
                    sum += image.rgba[((size_t)y * image.width + x) * 4 + channel];
            glance[cell][channel] = (float)sum / (float)((x1 - x0) * (y1 - y0) * 255);
        }
    }
}

// Finds the part of the poster that is most like the effect in a square, so that it stands in well
// at any shape.
static bool choose_fit(Painter painter, Image poster, Stills *stills) {
    constexpr double SQUARE = (double)USUAL_HEIGHT / USUAL_WIDTH;
    static const struct {
        const char *position, *size;
        double left, width;
    } FITS[] = {
        {"center", "cover", (1 - SQUARE) / 2, SQUARE},
        {"left", "cover", 0, SQUARE},
        {"center", "100% 100%", 0, 1},
    };
    // A state is not worth replaying for this.
    if (graph_has_state(painter.effect->shader->graph)) {
        stills->position = FITS[0].position;
        stills->size = FITS[0].size;
        return true;
    }
    Image square = draw(painter, (Scene){.width = USUAL_HEIGHT, .height = USUAL_HEIGHT},
                        GLANCE_WORK, GLANCE_SCALE);
    if (!square.rgba)
        return false;
    Glance wanted, shown;
    shrink(square, 0, 1, wanted);

    double error_to_beat = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(FITS); i++) {
        shrink(poster, FITS[i].left, FITS[i].width, shown);
        double error = 0;
        for (int cell = 0; cell < GLANCE_CELLS; cell++)
            for (int channel = 0; channel < 4; channel++)
                error += fabsf(wanted[cell][channel] - shown[cell][channel]);
        if (error < error_to_beat) {
            error_to_beat = error / 2; // a later fit has to be clearly better
            stills->position = FITS[i].position;
            stills->size = FITS[i].size;
        }
    }
    return true;
}

// The defaults, or other colours near them, so that the fit learns which colour shows where.
static void choose_palette(Sample *sample, int index, bool is_dark, const ScrimShader *shader,
                           Arena *arena) {
    Setting *colors = NEW_ARRAY(arena, Setting, shader->parameters.count);
    sample->colors = colors;
    EACH (parameter, shader->parameters) {
        if (!g_str_equal(parameter->type, "color"))
            continue;
        Setting *color = &colors[sample->color_count++];
        color->name = parameter->name;
        memcpy(color->value, is_dark ? parameter->dark : parameter->light, sizeof color->value);
        color->value[3] = parameter->lanes > 3 ? color->value[3] : 1;
        // Hues a golden angle apart.
        for (int lane = 0; lane < 3 && index; lane++) {
            float hue = 2.4f * (float)(sample->color_count * index + index) + 2.1f * (float)lane;
            color->value[lane] += 0.4f * (0.5f + 0.5f * cosf(hue) - color->value[lane]);
        }
    }
}

static bool fit_gradients(Painter painter, Image poster, bool is_dark, Still *still) {
    const Effect *effect = painter.effect;
    Sample *samples = NEW_ARRAY(effect->arena, Sample, PALETTES);
    for (int i = 0; i < PALETTES; i++) {
        Sample *sample = &samples[i];
        choose_palette(sample, i, is_dark, effect->shader, effect->arena);
        Scene scene = {.width = USUAL_WIDTH,
                       .height = USUAL_HEIGHT,
                       .is_dark = is_dark,
                       .settings = sample->colors,
                       .setting_count = sample->color_count};
        Image image =
            i && sample->color_count ? draw(painter, scene, GLANCE_WORK, GLANCE_SCALE) : poster;
        if (!image.rgba)
            return false;
        shrink(image, 0, 1, sample->picture);
    }
    still->gradients = gradients_fit(effect->arena, samples, effect_is_opaque(effect));
    return true;
}

static bool encode_poster(Painter painter, Image poster, Still *still) {
    int darkest = 255, brightest = 0;
    for (const uint8_t *rgba = poster.rgba; rgba < poster.rgba + image_bytes(poster); rgba += 4) {
        darkest = MIN(darkest, MIN(rgba[0], MIN(rgba[1], rgba[2])));
        // Anything may show through.
        brightest = MAX(brightest, MAX(rgba[0], MAX(rgba[1], rgba[2])) + 255 - rgba[3]);
    }
    still->darkest = MAX((float)darkest / 255 - COMPRESSION_ERROR, 0);
    still->brightest = MIN((float)brightest / 255 + COMPRESSION_ERROR, 1);
    image_unpremultiply(poster);
    still->poster = image_encode(painter.effect->arena, poster,
                                 (Encoding){IMAGE_WEBP, .quality = 85, .effort = 2}, painter.log);
    return still->poster;
}

static bool follows_theme(const Graph *graph) {
    EACH (pass, graph->passes)
        if (ir_follows_theme(pass->program))
            return true;
    return false;
}

// Whether there is a state, and colours only come in as it is shown.
static bool has_colorless_state(const Graph *graph) {
    EACH (pass, graph->passes) {
        if (pass->target == CANVAS)
            continue;
        if (ir_follows_theme(pass->program))
            return false;
        EACH (node, pass->program->uniforms)
            if ((*node)->uniform->is_color)
                return false;
    }
    return graph_has_state(graph);
}

static bool draw_still(Painter painter, bool is_dark, Stills *stills) {
    Still *still = is_dark ? &stills->dark : &stills->light;
    Scene scene = {.width = USUAL_WIDTH, .height = USUAL_HEIGHT, .is_dark = is_dark};
    Image poster = draw(painter, scene, POSTER_WORK, 1);
    return poster.rgba && (is_dark || choose_fit(painter, poster, stills)) &&
           fit_gradients(painter, poster, is_dark, still) && encode_poster(painter, poster, still);
}

bool stills_draw(const Effect *effect, Stills *stills, Log *log) {
    g_autoptr(Arena) targets = arena_new();
    Painter painter = {.effect = effect, .log = log};
    if (has_colorless_state(effect->shader->graph))
        painter.developed = executor_new(targets, effect->pipelines);
    if (!draw_still(painter, false, stills))
        return false;
    stills->dark = stills->light;
    return !follows_theme(effect->shader->graph) || draw_still(painter, true, stills);
}
