#include "cli/cli.h"

static bool build_all(Cli *cli, const ScrimBuildOptions *options) {
    g_autofree ScrimShader **shaders = g_new0(ScrimShader *, g_strv_length(cli->operands) + 1);
    bool is_done = true;
    for (int i = 0; cli->operands[i] && is_done; i++) {
        cli->operand = cli->operands[i];
        shaders[i] = cli_open_shader(cli);
        is_done = shaders[i];
    }
    is_done = is_done && scrim_build_all(shaders, options, cli->log);
    for (ScrimShader **shader = shaders; *shader; shader++)
        scrim_shader_free(*shader);
    return is_done;
}

static int build(Cli *cli) {
    g_autofree char *folder = nullptr;
    g_autofree char *name = nullptr;
    g_autofree char *target = nullptr;
    g_autofree char *hugo_site = nullptr;
    g_autofree char *quality = nullptr;
    gboolean readable = false, force = false;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write (default: NAME)",
         "DIR"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
         "Define <scrim-NAME>; with several sources, name their files", "NAME"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &target, "The back ends to ship (default: all)",
         "all|webgl|webgpu"},
        {"hugo", 0, 0, G_OPTION_ARG_FILENAME, &hugo_site,
         "Install into a Hugo site, with a shortcode", "SITE"},
        {"quality", 0, 0, G_OPTION_ARG_FILENAME, &quality,
         "With full, shade every pixel of every frame (default: auto)", "auto|full"},
        {"readable", 0, 0, G_OPTION_ARG_NONE, &readable,
         "Do not minify the script and the stylesheet", nullptr},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, FORCE_HELP, nullptr},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    int chosen = cli_choose(cli, "--target", target,
                            (const char *[]){[SCRIM_TARGET_ALL] = "all",
                                             [SCRIM_TARGET_WEBGL] = "webgl",
                                             [SCRIM_TARGET_WEBGPU] = "webgpu",
                                             nullptr});
    int is_full = chosen < 0 ? -1
                             : cli_choose(cli, "--quality", quality,
                                          (const char *[]){"auto", "full", nullptr});
    if (is_full < 0)
        return EXIT_BAD_USAGE;
    if (folder && hugo_site)
        return cli_usage_error(cli, "give -o or --hugo, not both");
    if (folder && !*folder)
        return cli_usage_error(cli, "-o takes a folder's name");
    if (name && !g_regex_match_simple("^[a-z0-9]+(-[a-z0-9]+)*\\z", name, G_REGEX_RAW, 0))
        return cli_usage_error(cli, "--name takes lower-case letters, digits and hyphens, not '%s'",
                               name);

    ScrimBuildOptions wanted = {.folder = folder,
                                .name = name,
                                .target = chosen,
                                .hugo_site = hugo_site,
                                .readable = readable,
                                .full_quality = is_full,
                                .force = force};
    return build_all(cli, &wanted) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .operand = "SOURCE...",
    .summary = "Write a page background: script, stylesheet, posters, preview",
    .examples = "  scrim build clouds -o site/clouds\n"
                "  scrim build my.frag --name hero --set scale=3\n"
                "  scrim build aurora --set 'paper=#f6f3ec dark #14130f'\n"
                "  scrim build mesh dots silk -o site/effects\n"
                "  scrim build clouds --hugo my-site\n",
    .reads_shader = true,
    .run = build,
};
