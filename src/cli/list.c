#include <jansson.h>
#include <stdio.h>

#include "cli/cli.h"

static json_t *parameter_json(const ScrimParameter *parameter) {
    json_t *range =
        parameter->has_range ? json_pack("[f, f]", parameter->low, parameter->high) : NULL;
    return json_pack("{s:s, s:s, s:s, s:s, s:o*}", "name", parameter->name, "type", parameter->type,
                     "light", parameter->light_text, "dark", parameter->dark_text, "range", range);
}

static json_t *effect_json(const ScrimEffect *effect, ScrimLog *log) {
    g_autoptr(ScrimShader) shader =
        scrim_shader_open(effect->source, &(ScrimShaderOptions){.exact = true}, log);
    json_t *parameters = json_array();
    for (size_t i = 0; shader && scrim_shader_parameter(shader, i); i++)
        json_array_append_new(parameters, parameter_json(scrim_shader_parameter(shader, i)));
    return json_pack("{s:s, s:s, s:s, s:o}", "name", effect->name, "description",
                     effect->description, "language", effect->language, "parameters", parameters);
}

static int list(Cli *cli) {
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print an array, with each effect's parameters",
         NULL},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;

    ScrimCatalogue *catalogue = scrim_catalogue_new();
    json_auto_t *all = json_array();
    const ScrimEffect *effect = NULL;
    for (size_t i = 0; (effect = scrim_catalogue_effect(catalogue, i)); i++) {
        if (as_json)
            json_array_append_new(all, effect_json(effect, cli->log));
        else
            printf("%-10s %s\n", effect->name, effect->description);
    }
    if (as_json) {
        json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
        putchar('\n');
    }
    scrim_catalogue_free(catalogue);
    return EXIT_DONE;
}

const Command LIST_COMMAND = {
    .name = "list",
    .summary = "Describe the built-in effects",
    .examples = "  scrim list\n"
                "  scrim list --json\n",
    .run = list,
};
