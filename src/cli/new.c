#include "cli/cli.h"

static int start_new(Cli *cli) {
    g_autofree char *effect = nullptr;
    const GOptionEntry options[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &effect,
         "The effect to copy (default: clouds), or a Shadertoy export", "EFFECT|FILE.json"},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    bool is_written = effect && g_str_has_suffix(effect, ".json")
                          ? scrim_copy_export(effect, cli->operand, cli->log)
                          : scrim_copy_effect(effect ? effect : "clouds", cli->operand, cli->log);
    return is_written ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command NEW_COMMAND = {
    .name = "new",
    .operand = "NAME",
    .summary = "Copy a built-in effect or a Shadertoy export to files, to edit",
    .examples = "  scrim new hero\n"
                "  scrim new shaders/skin --from scales\n"
                "  scrim new waves --from export.json\n",
    .run = start_new,
};
