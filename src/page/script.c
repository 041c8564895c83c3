#include "page/script.h"

#include <string.h>

#include "base/assets.h"
#include "output/template.h"

typedef struct {
    Arena *arena;
    const ModuleSwap *swaps;
    size_t swap_count;
    GRegex *import, *plumbing;
    GHashTable *seen;
    GString *modules;
} Linker;

static const char *module_text(const Linker *linker, const char *path) {
    for (size_t i = 0; i < linker->swap_count; i++) {
        if (g_str_equal(linker->swaps[i].path, path))
            return linker->swaps[i].text;
    }
    if (!asset_text(path))
        g_error("there is no module %s", path);
    return asset_text(path);
}

static void link_module(Linker *linker, const char *path) {
    if (!g_hash_table_add(linker->seen, (char *)path))
        return;
    const char *text = module_text(linker, path);
    g_autofree char *folder = g_path_get_dirname(arena_format(linker->arena, "/%s", path));
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(linker->import, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *relative = g_match_info_fetch(match, 1);
        link_module(linker,
                    arena_take(linker->arena, g_canonicalize_filename(relative, folder)) + 1);
    }
    g_autofree char *body = g_regex_replace_literal(linker->plumbing, text, -1, 0, "", 0, nullptr);
    g_string_append_printf(linker->modules, "\n%s\n", g_strstrip(body));
}

#define IMPORT "^import (?:\\{[^}]*\\} from )?'([^']+)';\\n"

char *script_link(Arena *arena, const char *entry, const ModuleSwap *swaps, size_t swap_count) {
    g_autoptr(GRegex) import = g_regex_new(IMPORT, G_REGEX_MULTILINE, 0, nullptr);
    g_autoptr(GRegex) plumbing = g_regex_new(IMPORT "|^export |^/\\*\\* @import [^*]*\\*/\\n",
                                             G_REGEX_MULTILINE, 0, nullptr);
    Linker linker = {
        arena, swaps, swap_count, import, plumbing, arena_string_table(arena), arena_text(arena)};
    link_module(&linker, entry);
    return TEMPLATE(arena, "web/script.js.in", {"modules", linker.modules->str});
}
