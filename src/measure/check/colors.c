// Looks over the colours of every scene: for low contrast, for colour beyond white, and for NaNs.
#include <math.h>

#include "base/color.h"
#include "measure/check/probe.h"

enum { PATCH_SIDE = 64 };

static const double WORK = 6e9;
static const double NEEDED_CONTRAST = 4.5;

// More than rounding or dither beyond 1.
static const float BLOWN_OUT = 1.02f;

typedef struct {
    Scene scene;
    Lattice lattice;
    float (*samples)[4];
    int count;
} Frame;

static bool draw(const Probe *probe, Arena *arena, Scene scene, Lattice lattice, Frame *frame) {
    int count = lattice.columns * lattice.rows;
    *frame = (Frame){scene, lattice, arena_alloc(arena, count * sizeof(float[4])), count};
    return renderer_sample(probe->renderer, &scene, lattice, frame->samples[0], probe->log);
}

// Text that is not opaque takes on some of its background.
static float text_luminance(const Probe *probe, const float text[4], const uint8_t background[3]) {
    uint8_t mixed[3];
    for (int i = 0; i < 3; i++)
        mixed[i] = (uint8_t)lrintf(text[i] * text[3] * 255 + (float)background[i] * (1 - text[3]));
    return probe_luminance(probe, mixed);
}

// Whether the frame has less contrast than `worst`, which then describes it.
static bool lowers_contrast(const Probe *probe, const Frame *frame, const float text[4],
                            ScrimContrast *worst) {
    bool is_lower = false;
    for (int i = 0; i < frame->count; i++) {
        uint8_t rgb[3];
        probe_shown(&frame->scene, frame->samples[i], rgb);
        double ratio = color_contrast(text_luminance(probe, text, rgb), probe_luminance(probe, rgb));
        if (worst->is_measured && ratio >= worst->ratio)
            continue;
        is_lower = true;
        *worst = (ScrimContrast){true, ratio >= NEEDED_CONTRAST, ratio, NEEDED_CONTRAST,
                                 .worst = probe_spot(&frame->scene, frame->lattice, i)};
        color_format((float[]){rgb[0] / 255.f, rgb[1] / 255.f, rgb[2] / 255.f, 1}, worst->background);
    }
    return is_lower;
}

// Shades every pixel around the worst sample. That finds the worst of its neighbours, and undoes
// the blur that derivatives give to samples that are far apart.
static bool refine_contrast(const Probe *probe, Scene scene, const float text[4],
                            ScrimContrast *contrast) {
    Frame patch;
    Lattice around = probe_patch(&scene, contrast->worst.x, contrast->worst.y, PATCH_SIDE);
    contrast->is_measured = false;
    return draw(probe, probe->arena, scene, around, &patch) &&
           lowers_contrast(probe, &patch, text, contrast);
}

static void measure_blown_out(const Probe *probe, const Frame *frame, ScrimBlownOut *blown_out) {
    int count = 0, brightest = 0;
    float peak = 0;
    for (int i = 0; i < frame->count; i++) {
        const float *sample = frame->samples[i];
        float brightness = MAX(MAX(sample[0], sample[1]), sample[2]);
        count += brightness > BLOWN_OUT;
        if (brightness > peak) {
            peak = brightness;
            brightest = i;
        }
    }
    double share = (double)count / frame->count;
    blown_out->share += share / probe->scene_count;
    if (share > blown_out->worst_share) {
        blown_out->worst_share = share;
        blown_out->brightest = probe_spot(&frame->scene, frame->lattice, brightest);
    }
}

// These samples are far denser than those that find_nans can afford, so the first NaN among them
// is traced too, in its own quad.
static bool trace_first_nan(const Probe *probe, const Frame *frame, Findings *findings) {
    for (int i = 0; i < frame->count; i++) {
        const float *sample = frame->samples[i];
        if (!isunordered(sample[0], sample[1]) && !isunordered(sample[2], sample[3]))
            continue;
        ScrimSpot spot = probe_spot(&frame->scene, frame->lattice, i);
        Lattice quad = probe_patch(&frame->scene, spot.x | 1, spot.y | 1, 2);
        return trace_nans(probe, &frame->scene, quad, findings);
    }
    return true;
}

bool survey_colors(const Probe *probe, const float *text, Findings *findings, ScrimReport *report) {
    Scene dimmest = {0};
    for (int i = 0; i < probe->scene_count; i++) {
        g_autoptr(Arena) scratch = arena_new();
        Frame frame;
        if (!draw(probe, scratch, probe_scene(probe, i), probe_lattice(probe, i, WORK), &frame) ||
            (findings && !trace_first_nan(probe, &frame, findings)))
            return false;
        if (text && lowers_contrast(probe, &frame, text, &report->contrast))
            dimmest = frame.scene;
        measure_blown_out(probe, &frame, &report->blown_out);
        report->frames++;
        report->pixels += frame.count;
    }
    return !text || refine_contrast(probe, dimmest, text, &report->contrast);
}
