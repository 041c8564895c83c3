// Looks over the colours of every scene: for low contrast, for colour beyond white, and for NaNs.
#include <math.h>

#include "base/color.h"
#include "measure/check/probe.h"

constexpr int PATCH_SIDE = 64;

constexpr double WORK = 6e9;
constexpr double NEEDED_CONTRAST = 4.5;

// More than rounding or dither beyond 1.
constexpr float BLOWN_OUT = 1.02f;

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

static ScrimContrast least_contrast(const Probe *probe, const Frame *frame, const float text[4]) {
    float least = INFINITY;
    int worst = 0;
    uint8_t rgb[3];
    for (int i = 0; i < frame->count; i++) {
        probe_shown(&frame->scene, frame->samples[i], rgb);
        float ratio = color_contrast(text_luminance(probe, text, rgb), probe_luminance(probe, rgb));
        if (ratio < least) {
            least = ratio;
            worst = i;
        }
    }
    ScrimContrast contrast = {true, least >= NEEDED_CONTRAST, least, NEEDED_CONTRAST,
                              .worst = probe_spot(&frame->scene, frame->lattice, worst)};
    probe_shown(&frame->scene, frame->samples[worst], rgb);
    color_format((float[]){rgb[0] / 255.f, rgb[1] / 255.f, rgb[2] / 255.f, 1}, contrast.background);
    return contrast;
}

// What one scene shows.
typedef struct {
    int samples;
    ScrimContrast contrast;
    double blown_out;
    ScrimSpot brightest;
    bool has_nan;
    ScrimSpot nan;
} Sight;

typedef struct {
    const Probe *probe;
    const float *text;
    Sight *sights;
} Survey;

static bool look_at_scene(void *job, int index) {
    const Survey *survey = job;
    const Probe *probe = survey->probe;
    g_autoptr(Arena) arena = arena_new();
    Frame frame;
    if (!draw(probe, arena, probe_scene(probe, index), probe_lattice(probe, index, WORK), &frame))
        return false;

    int blown_out = 0, brightest = 0, nan = -1;
    float peak = 0;
    for (int i = 0; i < frame.count; i++) {
        const float *sample = frame.samples[i];
        float brightness = MAX(MAX(sample[0], sample[1]), sample[2]);
        blown_out += brightness > BLOWN_OUT;
        if (brightness > peak) {
            peak = brightness;
            brightest = i;
        }
        if (nan < 0 && (isunordered(sample[0], sample[1]) || isunordered(sample[2], sample[3])))
            nan = i;
    }
    survey->sights[index] = (Sight){
        .samples = frame.count,
        .contrast = survey->text ? least_contrast(probe, &frame, survey->text) : (ScrimContrast){},
        .blown_out = (double)blown_out / frame.count,
        .brightest = probe_spot(&frame.scene, frame.lattice, brightest),
        .has_nan = nan >= 0,
        .nan = probe_spot(&frame.scene, frame.lattice, MAX(nan, 0)),
    };
    return true;
}

// Shades every pixel around the worst sample. That finds the worst of its neighbours, and undoes
// the blur that derivatives give to samples that are far apart.
static bool refine_contrast(const Survey *survey, ScrimContrast *contrast) {
    const Probe *probe = survey->probe;
    int worst = 0;
    for (int i = 1; i < probe->scene_count; i++)
        if (survey->sights[i].contrast.ratio < survey->sights[worst].contrast.ratio)
            worst = i;
    Scene scene = probe_scene(probe, worst);
    ScrimSpot spot = survey->sights[worst].contrast.worst;
    Frame patch;
    if (!draw(probe, probe->arena, scene, probe_patch(&scene, spot.x, spot.y, PATCH_SIDE), &patch))
        return false;
    *contrast = least_contrast(probe, &patch, survey->text);
    return true;
}

// These samples are far denser than find_nans can afford, so a NaN among them is traced too.
static bool trace_quad(const Probe *probe, int index, ScrimSpot spot, Findings *findings) {
    Scene scene = probe_scene(probe, index);
    return trace_nans(probe, &scene, probe_patch(&scene, spot.x | 1, spot.y | 1, 2), findings);
}

bool survey_colors(const Probe *probe, const float *text, Findings *findings, ScrimReport *report) {
    Survey survey = {probe, text, NEW_ARRAY(probe->arena, Sight, probe->scene_count)};
    if (!probe_in_parallel(probe->scene_count, look_at_scene, &survey))
        return false;

    ScrimBlownOut *blown_out = &report->blown_out;
    for (int i = 0; i < probe->scene_count; i++) {
        const Sight *sight = &survey.sights[i];
        report->frames++;
        report->pixels += sight->samples;
        blown_out->share += sight->blown_out / probe->scene_count;
        if (sight->blown_out > blown_out->worst_share) {
            blown_out->worst_share = sight->blown_out;
            blown_out->brightest = sight->brightest;
        }
        if (findings && sight->has_nan && !trace_quad(probe, i, sight->nan, findings))
            return false;
    }
    return !text || refine_contrast(&survey, &report->contrast);
}
