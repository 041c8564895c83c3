#include <stdio.h>

#include "cli/cli.h"

static int translate(Cli *cli) {
    g_autofree char *to = nullptr;
    const GOptionEntry options[] = {
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to, "The language to print", "wgsl|glsl|ir|graph"},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    if (!to)
        return cli_usage_error(cli, "say --to wgsl, --to glsl, --to ir or --to graph");
    int language = cli_choose(cli, "--to", to,
                              (const char *[]){[SCRIM_WGSL] = "wgsl",
                                               [SCRIM_GLSL] = "glsl",
                                               [SCRIM_IR] = "ir",
                                               [SCRIM_GRAPH] = "graph",
                                               nullptr});
    if (language < 0)
        return EXIT_BAD_USAGE;

    g_autoptr(ScrimShader) shader = cli_open_shader(cli);
    if (!shader)
        return EXIT_BAD_INPUT;
    fputs(scrim_translate(shader, language), stdout);
    return EXIT_DONE;
}

const Command TRANSLATE_COMMAND = {
    .name = "translate",
    .operand = "SOURCE",
    .summary = "Print a shader as WGSL, GLSL ES 3.00, scrim's IR or its frame graph",
    .examples = "  scrim translate shadertoy.frag --to wgsl > shader.wgsl\n"
                "  scrim translate scales --to glsl\n",
    .reads_shader = true,
    .run = translate,
};
