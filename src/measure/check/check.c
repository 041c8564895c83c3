// The whole check, as a list of its parts.
#include "measure/check/check.h"

#include "measure/check/probe.h"

static bool has_nan(const ScrimReport *report) {
    for (size_t i = 0; i < report->fault_count; i++)
        if (report->faults[i].is_nan)
            return true;
    return false;
}

const ScrimReport *check_program(Arena *arena, const Program *program, const Program *as_written,
                                 const float *text, ScrimThemes themes, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    ScrimReport *report = NEW(arena, ScrimReport);
    Findings findings = {.arena = arena};
    const Probe *probe = probe_new(scratch, program, themes, log);
    if (!probe || !survey_colors(probe, text, &findings, report) || !find_nans(probe, &findings) ||
        !find_undefined(probe, as_written, &findings) || !find_flashes(probe, &report->flashing))
        return nullptr;
    report->cost = rank_lines(arena, probe);
    report->faults = findings.faults.items;
    report->fault_count = findings.faults.count;
    report->passes = !has_nan(report) && (!text || report->contrast.is_enough) &&
                     !report->flashing.general.is_found && !report->flashing.red.is_found;
    return report;
}

bool program_flashes(const Program *program, bool *flashes, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const Probe *probe = probe_new(arena, program, SCRIM_BOTH_THEMES, log);
    ScrimFlashing flashing = {};
    bool is_done = probe && find_flashes(probe, &flashing);
    *flashes = flashing.general.is_found || flashing.red.is_found;
    return is_done;
}

bool worst_contrast(const Program *program, const float text[4], bool is_dark,
                    ScrimContrast *contrast, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const Probe *probe =
        probe_new(arena, program, is_dark ? SCRIM_DARK_THEME : SCRIM_LIGHT_THEME, log);
    ScrimReport report = {};
    bool is_done = probe && survey_colors(probe, text, nullptr, &report);
    *contrast = report.contrast;
    return is_done;
}
