#include <stdio.h>

#include "cli/cli.h"

static void print_effect(const ScrimEffect *effect) {
    g_autofree char *presets = g_strjoinv(", ", (char **)effect->presets);
    printf("%-10s %s\n", effect->name, effect->description);
    printf("%-10s %s; presets: %s\n", "", effect->kind, presets);
}

static int list(Cli *cli) {
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print an array, with each effect's parameters",
         nullptr},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;

    ScrimCatalogue *catalogue = scrim_catalogue_new();
    const ScrimEffect *effect = nullptr;
    for (size_t i = 0; !as_json && (effect = scrim_catalogue_effect(catalogue, i)); i++)
        print_effect(effect);
    if (as_json)
        puts(scrim_catalogue_json(catalogue));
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
