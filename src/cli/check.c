#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "cli/cli.h"

constexpr int EXCERPT_WIDTH = 70;

// WCAG compares a ratio without rounding it, so 4.499 must not be shown as 4.50.
static double cut_ratio(double ratio) {
    return floor(ratio * 100 + 1e-4) / 100;
}

static const char *theme_of(const ScrimScene *scene) {
    return scene->is_dark ? "dark" : "light";
}

static json_t *values_json(const ScrimValue *values, size_t count) {
    json_t *all = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *numbers = json_array();
        for (int lane = 0; lane < values[i].lanes; lane++)
            json_array_append_new(numbers, json_real(values[i].value[lane]));
        json_object_set_new(all, values[i].name, numbers);
    }
    return all;
}

// Adds where and when to an object.
static json_t *with_spot(json_t *object, const ScrimSpot *spot) {
    const ScrimScene *scene = &spot->scene;
    json_t *pointer = scene->has_pointer
                          ? json_pack("[i, i]", (int)scene->pointer_x, (int)scene->pointer_y)
                          : nullptr;
    json_object_update_new(object,
                           json_pack("{s:[i, i], s:f, s:[i, i], s:s, s:o?}", "pixel", spot->x,
                                     spot->y, "time", scene->time, "size", scene->width,
                                     scene->height, "theme", theme_of(scene), "pointer", pointer));
    json_object_set_new(object, "inputs", values_json(scene->inputs, scene->input_count));
    json_object_set_new(object, "parameters", values_json(spot->parameters, spot->parameter_count));
    return object;
}

static json_t *with_line(json_t *object, const ScrimLine *line) {
    g_autofree char *file = g_filename_display_name(line->file);
    json_object_update_new(object, json_pack("{s:s, s:i, s:s?}", "file", file, "line", line->line,
                                             "source", line->excerpt));
    return object;
}

static json_t *faults_json(const ScrimReport *report, bool nans) {
    json_t *all = json_array();
    for (size_t i = 0; i < report->fault_count; i++) {
        const ScrimFault *fault = &report->faults[i];
        if (fault->is_nan != nans)
            continue;
        json_t *one =
            json_pack("{s:s, s:b}", "cause", fault->cause, "repaired", fault->is_repaired);
        json_array_append_new(all, with_spot(with_line(one, &fault->source), &fault->first));
    }
    return all;
}

static json_t *contrast_json(const ScrimContrast *contrast) {
    if (!contrast->is_measured)
        return json_null();
    return with_spot(json_pack("{s:b, s:f, s:f, s:s}", "passes", contrast->is_enough, "ratio",
                               cut_ratio(contrast->ratio), "needed", contrast->needed, "background",
                               contrast->background),
                     &contrast->worst);
}

static json_t *flash_json(const ScrimFlash *flash) {
    if (!flash->is_found)
        return json_null();
    return with_spot(json_pack("{s:f, s:f}", "flashes", flash->flashes, "area", flash->area),
                     &flash->centre);
}

static json_t *blown_out_json(const ScrimBlownOut *blown_out) {
    json_t *object =
        json_pack("{s:f, s:f}", "share", blown_out->share, "worst_share", blown_out->worst_share);
    return blown_out->worst_share > 0 ? with_spot(object, &blown_out->brightest) : object;
}

static json_t *cost_json(const ScrimCost *cost) {
    json_t *lines = json_array();
    for (size_t i = 0; i < cost->line_count; i++)
        json_array_append_new(lines, with_line(json_pack("{s:f}", "share", cost->lines[i].share),
                                               &cost->lines[i].source));
    return json_pack("{s:f, s:o}", "per_pixel", cost->per_pixel, "lines", lines);
}

static void print_json(const ScrimReport *report) {
    const ScrimFlashing *flashing = &report->flashing;
    json_auto_t *all = json_pack("{s:b}", "passes", report->passes);
    json_object_set_new(all, "sampled",
                        json_pack("{s:I, s:I, s:f}", "frames", (json_int_t)report->frames, "pixels",
                                  (json_int_t)report->pixels, "seconds", flashing->seconds));
    json_object_set_new(all, "nan", faults_json(report, true));
    json_object_set_new(all, "undefined", faults_json(report, false));
    json_object_set_new(all, "contrast", contrast_json(&report->contrast));
    json_object_set_new(all, "flashing",
                        json_pack("{s:o, s:o}", "general", flash_json(&flashing->general), "red",
                                  flash_json(&flashing->red)));
    json_object_set_new(all, "blown_out", blown_out_json(&report->blown_out));
    json_object_set_new(all, "cost", cost_json(&report->cost));
    json_t *unset = json_array(), *unseen = json_array();
    for (size_t i = 0; i < report->unset_count; i++)
        json_array_append_new(unset, json_string(report->unset[i]));
    for (size_t i = 0; i < report->unseen_count; i++)
        json_array_append_new(unseen, with_line(json_object(), &report->unseen[i]));
    json_object_update_new(all, json_pack("{s:b, s:o, s:o}", "flat", report->is_flat, "unset",
                                          unset, "unseen", unseen));
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
    putchar('\n');
}

static void print_heading(const char *verdict, const char *subject) {
    printf("%-5s %-10s ", verdict, subject);
}

static void print_values(const char *option, const ScrimValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf(" %s %s", option, values[i].name);
        for (int lane = 0; lane < values[i].lanes; lane++)
            printf("%c%.7g", lane ? ',' : '=', values[i].value[lane]);
    }
}

// In the words of `scrim render`, which draws that frame.
static void print_spot(const ScrimSpot *spot) {
    const ScrimScene *scene = &spot->scene;
    printf("%17sat pixel %d,%d with --time %.8g --size %dx%d --theme %s", "", spot->x, spot->y,
           scene->time, scene->width, scene->height, theme_of(scene));
    if (scene->has_pointer)
        printf(" --pointer %.0f,%.0f", scene->pointer_x, scene->pointer_y);
    print_values("--input", scene->inputs, scene->input_count);
    print_values("--set", spot->parameters, spot->parameter_count);
    putchar('\n');
}

static void print_excerpt(const ScrimLine *line) {
    g_autofree char *text = g_strstrip(g_strdup(line->excerpt ? line->excerpt : ""));
    bool is_long = g_utf8_strlen(text, -1) > EXCERPT_WIDTH;
    if (is_long)
        *g_utf8_offset_to_pointer(text, EXCERPT_WIDTH) = '\0';
    for (char *at = text; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    printf("%s%s\n", text, is_long ? "..." : "");
}

static void print_faults(const ScrimReport *report) {
    // NaNs come first.
    if (report->fault_count == 0 || !report->faults[0].is_nan) {
        print_heading("ok", "NaN");
        puts("none reaches a pixel");
    }
    for (size_t i = 0; i < report->fault_count; i++) {
        const ScrimFault *fault = &report->faults[i];
        print_heading(fault->is_nan ? "FAIL" : "note", fault->is_nan ? "NaN" : "undefined");
        printf("%s:%d: %s%s\n%17s| ", fault->source.file, fault->source.line, fault->cause,
               fault->is_repaired ? " (repaired by scrim)" : "", "");
        print_excerpt(&fault->source);
        print_spot(&fault->first);
    }
}

static void print_contrast(const ScrimContrast *contrast, const char *text_color) {
    print_heading(!contrast->is_measured ? "-" : contrast->is_enough ? "ok" : "FAIL", "contrast");
    if (!contrast->is_measured) {
        puts("give the text's colour with --text COLOR");
        return;
    }
    printf("%.2f:1 at worst, for %s on %s; WCAG 1.4.3 asks for %g:1\n", cut_ratio(contrast->ratio),
           text_color, contrast->background, contrast->needed);
    print_spot(&contrast->worst);
    if (!contrast->is_enough)
        printf("%17sthe element's `legible` attribute holds it there\n", "");
}

static void print_flash(const ScrimFlash *flash, const char *kind) {
    if (!flash->is_found)
        return;
    print_heading("FAIL", "flashing");
    printf("%.3g %s flashes in a second, over %.0f%% of a 10 degree field; WCAG 2.3.1 allows 3\n",
           flash->flashes, kind, flash->area * 100);
    print_spot(&flash->centre);
}

static bool needs_parameters(const ScrimFlash *flash) {
    return !flash->is_found || flash->centre.parameter_count > 0;
}

static void print_flashing(const ScrimFlashing *flashing) {
    print_flash(&flashing->general, "general");
    print_flash(&flashing->red, "red");
    if (flashing->general.is_found || flashing->red.is_found) {
        bool is_off = needs_parameters(&flashing->general) && needs_parameters(&flashing->red);
        printf("%17s%s\n", "",
               is_off ? "--set holds a parameter at the value that your page uses"
                      : "in a page this effect starts paused");
        return;
    }
    print_heading("ok", "flashing");
    if (flashing->seconds > 0)
        printf("none past the thresholds of WCAG 2.3.1 in %.0f seconds\n", flashing->seconds);
    else
        puts("none: the picture does not change with time");
}

static void print_blown_out(const ScrimBlownOut *blown_out) {
    print_heading(blown_out->worst_share > 0 ? "note" : "ok", "blown out");
    if (blown_out->worst_share == 0) {
        puts("no colour goes past full brightness");
        return;
    }
    printf("%.3g%% of pixels go past full brightness, and %.3g%% in the worst frame\n",
           blown_out->share * 100, blown_out->worst_share * 100);
    print_spot(&blown_out->brightest);
}

static void print_cost(const ScrimCost *cost) {
    print_heading("", "cost");
    printf("about %.0f cycles per pixel\n", cost->per_pixel);
    for (size_t i = 0; i < cost->line_count; i++) {
        const ScrimLine *line = &cost->lines[i].source;
        printf("%19.0f%%  %s:%d: ", cost->lines[i].share * 100, line->file, line->line);
        print_excerpt(line);
    }
}

static void print_flat(const ScrimReport *report) {
    if (!report->is_flat)
        return;
    print_heading(report->unset_count ? "FAIL" : "note", "flat");
    printf("the picture is one colour%s", report->unset_count ? ", with no value given for" : "");
    for (size_t i = 0; i < report->unset_count; i++)
        printf("%s %s", i ? "," : "", report->unset[i]);
    putchar('\n');
}

static void print_unseen(const ScrimReport *report) {
    constexpr size_t MOST_LINES = 5;
    if (report->unseen_count == 0)
        return;
    print_heading("note", "unseen");
    printf("%zu %s may draw something that no scene brought on\n", report->unseen_count,
           report->unseen_count == 1 ? "line" : "lines");
    for (size_t i = 0; i < MIN(report->unseen_count, MOST_LINES); i++) {
        printf("%17s%s:%d: ", "", report->unseen[i].file, report->unseen[i].line);
        print_excerpt(&report->unseen[i]);
    }
}

static void print_words(const ScrimReport *report, const char *text_color) {
    print_flat(report);
    print_faults(report);
    print_contrast(&report->contrast, text_color);
    print_flashing(&report->flashing);
    print_blown_out(&report->blown_out);
    print_unseen(report);
    print_cost(&report->cost);
    printf(
        "\n%s. These results are sampled, from %zu pixels of %zu frames: they are not a proof.\n",
        report->passes ? "Passed" : "Failed", report->pixels, report->frames);
}

static int check(Cli *cli) {
    g_autofree char *text_color = nullptr;
    g_autofree char *theme = nullptr;
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"text", 0, 0, G_OPTION_ARG_FILENAME, &text_color,
         "Measure the contrast of text in this colour", "COLOR"},
        {"theme", 0, 0, G_OPTION_ARG_FILENAME, &theme, "Which themes to try (default: both)",
         "both|light|dark"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the report as JSON", nullptr},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    int themes =
        cli_choose(cli, "--theme", theme, (const char *[]){"both", "light", "dark", nullptr});
    if (themes < 0)
        return EXIT_BAD_USAGE;
    ScrimCheckOptions wanted = {text_color, themes};
    const char *problem = scrim_check_problem(&wanted);
    if (problem)
        return cli_usage_error(cli, "--text: %s, not '%s'", problem, text_color);

    g_autoptr(ScrimShader) shader = cli_open_shader(cli);
    const ScrimReport *report = shader ? scrim_check(shader, &wanted, cli->log) : nullptr;
    if (!report)
        return EXIT_BAD_INPUT;
    cli_print_log(cli);
    if (as_json)
        print_json(report);
    else
        print_words(report, text_color);
    return report->passes ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operand = "SOURCE",
    .summary = "Look for NaNs, low contrast and flashing, and show what costs the most",
    .examples = "  scrim check shader.frag --text white\n"
                "  scrim check clouds --text '#111' --theme light --json\n",
    .reads_shader = true,
    .run = check,
};
