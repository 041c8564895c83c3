// The whole check, from its parts.
#include "measure/check/check.h"

#include "base/color.h"
#include "ir/passes.h"
#include "measure/check/play.h"
#include "measure/check/report.h"
#include "read/source.h"

constexpr double NEEDED_CONTRAST = 4.5;

// A pixel has one cause, which may hide others. Each round looks behind those already found.
constexpr int MOST_ROUNDS = 3;

NodeList unset_parameters(Arena *arena, const Graph *graph) {
    NodeList unset = {};
    EACH (parameter, graph->parameters) {
        bool is_read = false;
        EACH (pass, graph->passes) {
            const Node *own = ir_find_named(&pass->program->uniforms, (*parameter)->name);
            is_read |=
                own && !(*parameter)->uniform->has_default && ir_uses_leaf(pass->program, own);
        }
        if (is_read)
            PUSH(arena, unset, *parameter);
    }
    return unset;
}

static bool has_undefined(const Faults *faults) {
    return faults->list.count && !faults->list.items[faults->list.count - 1].is_nan;
}

static bool look_behind_faults(const Probe *probe, const Graph *as_written, const Tour *whole,
                               Faults *faults) {
    Tour stills = {.stills = whole->stills};
    EACH (take, whole->takes) {
        Take unwatched = *take;
        unwatched.is_watched = false;
        if (take->stills_apart)
            PUSH(probe->arena, stills.takes, unwatched);
    }
    for (int round = 1, known = 0;
         round < MOST_ROUNDS && known < faults->list.count && has_undefined(faults); round++) {
        known = faults->list.count;
        const Traps *traps = traps_new(probe, as_written, faults);
        Findings more;
        if (!traps || !play_tour(probe, &stills, nullptr, traps, &more))
            return false;
        EACH (fault, more.faults.list)
            faults_add(faults, *fault);
    }
    return true;
}

static ScrimContrast report_contrast(Arena *arena, const Probe *probe, const Sight *faintest) {
    ScrimContrast contrast = {true, faintest->contrast >= NEEDED_CONTRAST, faintest->contrast,
                              NEEDED_CONTRAST,
                              .worst = report_spot(arena, probe, faintest->faintest)};
    const uint8_t *rgb = faintest->background;
    color_format((float[]){rgb[0] / 255.f, rgb[1] / 255.f, rgb[2] / 255.f, 1}, contrast.background);
    return contrast;
}

static ScrimFlash report_flash(Arena *arena, const Probe *probe, Flash flash) {
    if (flash.flashes == 0)
        return (ScrimFlash){};
    return (ScrimFlash){true, flash.flashes, flash.area, report_spot(arena, probe, flash.centre)};
}

static void report_faults(Arena *arena, const Probe *probe, const Faults *faults, bool repairs,
                          ScrimReport *report) {
    LIST(ScrimFault) all = {};
    EACH (fault, faults->list)
        PUSH(arena, all,
             (ScrimFault){report_line(arena, fault->where), arena_format(arena, "%s", fault->cause),
                          fault->is_nan, repairs && !fault->is_nan,
                          report_spot(arena, probe, fault->first)});
    report->faults = all.items;
    report->fault_count = all.count;
}

static void report_unset(Arena *arena, const Graph *graph, ScrimReport *report) {
    LIST(const char *) names = {};
    NodeList unset = unset_parameters(arena, graph);
    EACH (parameter, unset)
        PUSH(arena, names, (*parameter)->name);
    report->unset = names.items;
    report->unset_count = names.count;
}

// Only the lines that the user wrote.
static void report_unseen(Arena *arena, const Tour *tour, ScrimReport *report) {
    LIST(ScrimLine) lines = {};
    GHashTable *listed = arena_string_table(arena);
    EACH (where, tour->unseen) {
        ScrimLine line = report_line(arena, *where);
        if (!source_is_built_in(line.file) &&
            g_hash_table_add(listed, arena_format(arena, "%s:%d", line.file, line.line)))
            PUSH(arena, lines, line);
    }
    report->unseen = lines.items;
    report->unseen_count = lines.count;
}

static bool passes(const ScrimReport *report) {
    return !(report->fault_count && report->faults[0].is_nan) &&
           (!report->contrast.is_measured || report->contrast.is_enough) &&
           !report->flashing.general.is_found && !report->flashing.red.is_found &&
           !(report->is_flat && report->unset_count);
}

const ScrimReport *check_graph(Arena *arena, const Graph *graph, const Graph *as_written,
                               const float *text, ScrimThemes themes, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    const Probe *probe = probe_new(scratch, graph, themes, log);
    const Traps *traps = probe ? traps_new(probe, as_written, &(Faults){}) : nullptr;
    Tour tour;
    Findings found;
    if (!traps ||
        !tour_plan(probe, (Purposes){.stills = true, .flashes = true, .tries_parameters = true},
                   &tour) ||
        !play_tour(probe, &tour, text, traps, &found) ||
        !look_behind_faults(probe, as_written, &tour, &found.faults))
        return nullptr;

    ScrimReport *report = NEW(arena, ScrimReport);
    *report = (ScrimReport){
        .frames = found.stills,
        .pixels = found.pixels,
        .contrast = text ? report_contrast(arena, probe, &found.faintest) : (ScrimContrast){},
        .flashing = {report_flash(arena, probe, found.flashes[FLASH_GENERAL]),
                     report_flash(arena, probe, found.flashes[FLASH_RED]), found.seconds_watched},
        .blown_out = {found.blown_out, found.most_blown_out.blown_out,
                      report_spot(arena, probe, found.most_blown_out.brightest)},
        .cost = report_cost(arena, probe),
        .is_flat = !found.has_detail,
    };
    report_faults(arena, probe, &found.faults, as_written != graph, report);
    report_unset(arena, graph, report);
    report_unseen(arena, &tour, report);
    report->passes = passes(report);
    return report;
}

bool graph_flashes(const Graph *graph, bool *flashes, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const Probe *probe = probe_new(arena, graph, SCRIM_BOTH_THEMES, log);
    Tour tour;
    Findings found;
    if (!probe || !tour_plan(probe, (Purposes){.flashes = true}, &tour) ||
        !play_tour(probe, &tour, nullptr, nullptr, &found))
        return false;
    *flashes = found.flashes[FLASH_GENERAL].flashes > 0 || found.flashes[FLASH_RED].flashes > 0;
    return true;
}

bool worst_contrast(Arena *arena, const Graph *graph, const float text[4], bool is_dark,
                    ScrimContrast *contrast, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    const Probe *probe =
        probe_new(scratch, graph, is_dark ? SCRIM_DARK_THEME : SCRIM_LIGHT_THEME, log);
    Tour tour;
    Findings found;
    if (!probe || !tour_plan(probe, (Purposes){.stills = true}, &tour) ||
        !play_tour(probe, &tour, text, nullptr, &found))
        return false;
    *contrast = report_contrast(arena, probe, &found.faintest);
    return true;
}
