#include "cli/cli.h"

static int gallery(Cli *cli) {
    g_autofree char *folder = nullptr;
    g_autofree char *title = nullptr;
    g_autofree char *captions = nullptr;
    g_autofree char *url = nullptr;
    g_autofree char *hugo_site = nullptr;
    g_autofree char *name = nullptr;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write (default: gallery)",
         "DIR"},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, "The page's title (default: FOLDER's name)",
         "TEXT"},
        {"captions", 0, 0, G_OPTION_ARG_FILENAME, &captions,
         "Rows of file, title, link, alt (default: FOLDER/captions.csv)", "FILE"},
        {"url", 0, 0, G_OPTION_ARG_FILENAME, &url,
         "Where embed.html finds the files (default: DIR's name)", "URL"},
        {"hugo", 0, 0, G_OPTION_ARG_FILENAME, &hugo_site,
         "Install into a Hugo site, with a shortcode", "SITE"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
         "The gallery's name in that site (default: FOLDER's name)", "NAME"},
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

    ScrimGalleryOptions wanted = {.folder = folder,
                                  .title = title,
                                  .captions = captions,
                                  .url = url,
                                  .hugo_site = hugo_site,
                                  .name = name};
    return scrim_gallery(cli->operand, &wanted, cli->log) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const Command GALLERY_COMMAND = {
    .name = "gallery",
    .operand = "FOLDER",
    .summary = "Turn a folder of photos into a curved gallery",
    .examples = "  scrim gallery ~/Pictures/Lisbon\n"
                "  scrim gallery work -o site/work --title 'Selected work' --captions work.csv\n"
                "  scrim gallery ~/Pictures/Lisbon --hugo my-site\n",
    .run = gallery,
};
