#include "cli/cli.h"

static int start_new(Cli *cli) {
    g_autofree char *effect = nullptr;
    const GOptionEntry options[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &effect, "The effect to copy (default: clouds)",
         "EFFECT"},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    return scrim_copy_effect(effect ? effect : "clouds", cli->operand, cli->log) ? EXIT_DONE
                                                                                 : EXIT_BAD_INPUT;
}

const Command NEW_COMMAND = {
    .name = "new",
    .operand = "NAME",
    .summary = "Copy a built-in effect to a file, to edit",
    .examples = "  scrim new hero\n"
                "  scrim new shaders/skin --from scales\n",
    .run = start_new,
};
