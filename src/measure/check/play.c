#include "measure/check/play.h"

#include <math.h>

#include "host/host.h"

// Tracing is some thirty times slower than drawing.
constexpr double LOOKING_WORK = 6e9;
constexpr double TRACING_WORK = 2e8;
constexpr int FEWEST_SAMPLES = 48; // in a still
constexpr int FEWEST_TRACED = 24;  // stills

typedef struct {
    const Probe *probe;
    const Tour *tour;
    const float *text;
    const Traps *traps;
    double samples, traced_samples; // in each still
    int traced_stills;              // a costly graph has only its first ones traced all over
} Player;

// What one take showed.
typedef struct {
    const Player *player;
    Arena *arena;
    LIST(Sight) sights;
    Faults faults;
    bool is_spoilt; // see trace_buffers
    Flash flashes[FLASH_KINDS];
    bool is_drawn;
} Record;

static bool look_at_still(Record *record, int index, const Frame *frame, Dice *dice) {
    const Player *player = record->player;
    const Take *take = &player->tour->takes.items[index];
    const Spot *aim = take->is_aimed ? &take->start : nullptr;
    Sight sight;
    if (!look_at_colors(frame, lattice_of(&frame->scene, player->samples, dice), aim, player->text,
                        &sight))
        return false;
    PUSH(record->arena, record->sights, sight);

    // Those samples are far denser than tracing can afford, so a NaN among them is traced too.
    const Spot *spots[] = {aim, sight.has_nan ? &sight.nan : nullptr};
    double samples = index < player->traced_stills ? player->traced_samples : 0;
    return !player->traps || record->is_spoilt ||
           trace_frame(frame, player->traps, samples, dice, spots, &record->faults);
}

static void play_take(void *records, int index) {
    Record *record = (Record *)records + index;
    const Player *player = record->player;
    const Take *take = &player->tour->takes.items[index];
    g_autoptr(Arena) arena = arena_new();
    Frame frame = {.probe = player->probe,
                   .executor = executor_new(arena, player->probe->pipelines)};
    Watch *watch = take->is_watched ? watch_new(arena, take->start.x, take->start.y) : nullptr;
    Dice dice = {index};
    for (int i = 0; i < take->frames; i++) {
        frame.scene = take_scene(take, i);
        bool is_still = take->stills_apart && i % take->stills_apart == 0;
        bool traces_buffers = player->traps && take->stills_apart;
        if (!frame_draw(&frame) ||
            (traces_buffers && !trace_buffers(&frame, &record->is_spoilt, &record->faults)) ||
            (is_still && !look_at_still(record, index, &frame, &dice)) ||
            (watch && !watch_frame(watch, &frame)))
            return;
    }
    for (FlashKind kind = 0; watch && kind < FLASH_KINDS; kind++)
        record->flashes[kind] = watch_worst(watch, kind);
    record->is_drawn = true;
}

static void gather_sights(const Tour *tour, const Record *records, Findings *findings) {
    int unaimed = 0;
    findings->faintest.contrast = INFINITY;
    for (int i = 0; i < tour->takes.count; i++) {
        EACH (sight, records[i].sights) {
            findings->stills++;
            findings->pixels += sight->samples;
            if (sight->contrast < findings->faintest.contrast)
                findings->faintest = *sight;
            if (sight->blown_out > findings->most_blown_out.blown_out)
                findings->most_blown_out = *sight;
            if (tour->takes.items[i].is_aimed)
                continue;
            unaimed++;
            findings->blown_out += sight->blown_out;
            findings->has_detail |=
                !sight->is_flat && !tour->takes.items[i].start.scene.has_pointer;
        }
    }
    findings->blown_out /= MAX(unaimed, 1);
}

static void gather_faults(const Record *records, int count, bool nans, Faults *faults) {
    for (const Record *record = records; record < records + count; record++)
        EACH (fault, record->faults.list)
            if (fault->is_nan == nans)
                faults_add(faults, *fault);
}

static void gather_flashes(const Tour *tour, const Record *records, Findings *findings) {
    for (int i = 0; i < tour->takes.count; i++) {
        const Take *take = &tour->takes.items[i];
        findings->seconds_watched += take->is_watched * (double)take->frames / NOMINAL_FRAME_RATE;
        for (FlashKind kind = 0; kind < FLASH_KINDS; kind++)
            if (records[i].flashes[kind].flashes > findings->flashes[kind].flashes)
                findings->flashes[kind] = records[i].flashes[kind];
    }
}

static Player player_for(const Probe *probe, const Tour *tour, const float *text,
                         const Traps *traps) {
    double pixel_work = probe_sample_work(probe) / probe->effort, traced_work = 0;
    for (int pass = 0; pass < probe->graph->passes.count; pass++)
        traced_work +=
            pass == probe->main_pass ? pixel_work : probe->costs.passes[pass] / probe->effort;
    int stills = MAX(tour->stills, 1);
    return (Player){probe,
                    tour,
                    text,
                    traps,
                    .samples = fmax(LOOKING_WORK / pixel_work / stills, FEWEST_SAMPLES),
                    .traced_samples = fmax(TRACING_WORK / traced_work / stills, FEWEST_SAMPLES),
                    .traced_stills =
                        (int)fmax(TRACING_WORK / traced_work / FEWEST_SAMPLES, FEWEST_TRACED)};
}

bool play_tour(const Probe *probe, const Tour *tour, const float *text, const Traps *traps,
               Findings *findings) {
    Player player = player_for(probe, tour, text, traps);
    int count = tour->takes.count;
    g_autofree Record *records = g_new0(Record, count);
    for (Record *record = records; record < records + count; record++) {
        Arena *own = arena_new();
        *record = (Record){.player = &player, .arena = own, .faults = {.arena = own}};
    }
    host_parallel(count, play_take, records);

    *findings = (Findings){.faults = {.arena = probe->arena}};
    gather_sights(tour, records, findings);
    gather_faults(records, count, true, &findings->faults);
    gather_faults(records, count, false, &findings->faults);
    gather_flashes(tour, records, findings);
    bool is_drawn = true;
    for (Record *record = records; record < records + count; record++) {
        is_drawn &= record->is_drawn;
        arena_free(record->arena);
    }
    return is_drawn;
}
