#include "page/hugo.h"

#include "base/file.h"
#include "host/host.h"
#include "output/template.h"

static const char *find_configuration(Arena *arena, const char *root) {
    static const char *const STEMS[] = {"hugo", "config", "config/_default/hugo",
                                        "config/_default/config"};
    static const char *const EXTENSIONS[] = {"toml", "yaml", "yml", "json"};
    for (size_t stem = 0; stem < G_N_ELEMENTS(STEMS); stem++) {
        for (size_t extension = 0; extension < G_N_ELEMENTS(EXTENSIONS); extension++) {
            const char *path =
                arena_format(arena, "%s/%s.%s", root, STEMS[stem], EXTENSIONS[extension]);
            if (host_status(path).kind == FILE_REGULAR)
                return path;
        }
    }
    return nullptr;
}

// A folder's setting, or the first of a list; TOML, YAML and JSON spell it almost alike.
static const char *configured(Arena *arena, const TextFile *configuration, const char *key,
                              const char *usual) {
    const char *pattern = arena_format(
        arena, "^[\\s{]*\"?%s\"?\\s*[=:][\\s\\[-]*(?|\"([^\"]+)|'([^']+)|([^\\s,\\]]+))", key);
    g_autoptr(GRegex) setting =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    return g_regex_match(setting, configuration->text, 0, &match)
               ? arena_take(arena, g_match_info_fetch(match, 1))
               : usual;
}

bool hugo_open(Arena *arena, const char *root, HugoSite *site, Log *log) {
    const char *path = find_configuration(arena, root);
    if (!path)
        return log_error(
            log, IN_FILE(root),
            "this is not a Hugo site: it has no hugo.toml or other configuration file");
    const TextFile *configuration = file_read_text(arena, path, NOWHERE, log);
    if (!configuration)
        return false;
    site->root = root;
    site->static_folder = configured(arena, configuration, "staticDir", "static");
    site->shortcodes_folder = arena_format(
        arena, "%s/shortcodes", configured(arena, configuration, "layoutDir", "layouts"));
    return true;
}

bool hugo_install(const Output *effect, Claim claim, Log *log) {
    const char *name = claim.name, *root = claim.folder;
    g_autoptr(Arena) arena = arena_new();
    HugoSite site = {};
    if (!hugo_open(arena, root, &site, log))
        return false;

    Output output = {.arena = arena};
    EACH (file, effect->files) {
        // Types are not for visitors, and a site is not opened from disk.
        if (!g_regex_match_simple("\\.(d\\.ts|\\w+\\.js)\\z", file->path, 0, 0))
            output_add(&output, arena_format(arena, "%s/scrim/%s", site.static_folder, file->path),
                       file->data, file->size);
    }
    const char *shortcode =
        TEMPLATE(arena, "web/hugo/scrim.html",
                 {"static", escape_json(arena, json_string(site.static_folder))});
    output_add_text(&output, arena_format(arena, "%s/scrim.html", site.shortcodes_folder),
                    shortcode)
        ->is_shared = true;
    if (!output_write(&output, claim, log))
        return false;
    log_note(log, NOWHERE,
             "Installed in %s. In any page, write:\n  {{< scrim \"%s\" >}}Your text{{< /scrim >}}",
             root, name);
    return true;
}
