#include "cli/cli.h"

static int gallery(Cli *cli) {
    g_autofree char *folder = nullptr;
    g_autofree char *title = nullptr;
    g_autofree char *captions = nullptr;
    g_autofree char *url = nullptr;
    g_autofree char *hugo_site = nullptr;
    g_autofree char *name = nullptr;
    g_autofree char *order_name = nullptr;
    g_auto(GStrv) settings = nullptr;
    gboolean reverse = false, force = false;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write (default: gallery)",
         "DIR"},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, "The page's title (default: FOLDER's name)",
         "TEXT"},
        {"captions", 0, 0, G_OPTION_ARG_FILENAME, &captions,
         "Rows of file, title, link, alt (default: FOLDER/captions.csv)", "FILE"},
        {"order", 0, 0, G_OPTION_ARG_FILENAME, &order_name, "The cards' order (default: name)",
         "name|date|captions"},
        {"reverse", 0, 0, G_OPTION_ARG_NONE, &reverse, "Turn that order round", nullptr},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
         "A setting, which rebuilds keep; KEY= drops it", "KEY=VALUE"},
        {"url", 0, 0, G_OPTION_ARG_FILENAME, &url,
         "Where embed.html finds the files (default: DIR's name)", "URL"},
        {"hugo", 0, 0, G_OPTION_ARG_FILENAME, &hugo_site,
         "Install into a Hugo site, with a shortcode", "SITE"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
         "The gallery's name in that site (default: FOLDER's name)", "NAME"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, FORCE_HELP, nullptr},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    if (hugo_site && (folder || url || title))
        return cli_usage_error(cli, "--hugo does not go with -o, --url or --title");
    if (name && !hugo_site)
        return cli_usage_error(cli, "--name goes with --hugo");
    if (folder && !*folder)
        return cli_usage_error(cli, "-o takes a folder's name");
    int order = cli_choose(cli, "--order", order_name,
                           (const char *[]){"name", "date", "captions", nullptr});
    if (order < 0)
        return EXIT_BAD_USAGE;

    ScrimGalleryOptions wanted = {.folder = folder,
                                  .title = title,
                                  .captions = captions,
                                  .url = url,
                                  .hugo_site = hugo_site,
                                  .name = name,
                                  .order = order,
                                  .reverse = reverse,
                                  .settings = (const char *const *)settings,
                                  .force = force};
    return scrim_gallery(cli->operand, &wanted, cli->log) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command GALLERY_COMMAND = {
    .name = "gallery",
    .operand = "FOLDER",
    .summary = "Turn a folder of photos into a curved gallery",
    .examples = "  scrim gallery ~/Pictures/Lisbon\n"
                "  scrim gallery work -o site/work --title 'Selected work' --captions work.csv\n"
                "  scrim gallery trip --order date --set direction=vertical\n"
                "  scrim gallery ~/Pictures/Lisbon --hugo my-site\n",
    .run = gallery,
};
