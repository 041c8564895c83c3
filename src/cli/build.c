#include "cli/cli.h"

static int build(Cli *cli) {
    g_autofree char *folder = nullptr;
    g_autofree char *name = nullptr;
    g_autofree char *target = nullptr;
    g_autofree char *hugo_site = nullptr;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write (default: NAME)",
         "DIR"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
         "Define <scrim-NAME> (default: the source's name)", "NAME"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &target, "The back ends to ship (default: all)",
         "all|webgl|webgpu"},
        {"hugo", 0, 0, G_OPTION_ARG_FILENAME, &hugo_site,
         "Install into a Hugo site, with a shortcode", "SITE"},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    int chosen = cli_choose(cli, "--target", target,
                            (const char *[]){[SCRIM_TARGET_ALL] = "all",
                                             [SCRIM_TARGET_WEBGL] = "webgl",
                                             [SCRIM_TARGET_WEBGPU] = "webgpu",
                                             nullptr});
    if (chosen < 0)
        return EXIT_BAD_USAGE;
    if (folder && hugo_site)
        return cli_usage_error(cli, "give -o or --hugo, not both");
    if (folder && !*folder)
        return cli_usage_error(cli, "-o takes a folder's name");
    if (name && !g_regex_match_simple("^[a-z0-9]+(-[a-z0-9]+)*\\z", name, G_REGEX_RAW, 0))
        return cli_usage_error(cli, "--name takes lower-case letters, digits and hyphens, not '%s'",
                               name);

    g_autoptr(ScrimShader) shader = cli_open_shader(cli);
    ScrimBuildOptions wanted = {
        .folder = folder, .name = name, .target = chosen, .hugo_site = hugo_site};
    return shader && scrim_build(shader, &wanted, cli->log) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .operand = "SOURCE",
    .summary = "Write a page background: script, stylesheet, posters, preview",
    .examples = "  scrim build clouds -o site/clouds\n"
                "  scrim build my.frag --name hero --set scale=3\n"
                "  scrim build aurora --set 'paper=#f6f3ec dark #14130f'\n"
                "  scrim build clouds --hugo my-site\n",
    .reads_shader = true,
    .run = build,
};
