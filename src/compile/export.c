// Starting from a Shadertoy export.
#include <string.h>

#include "output/output.h"
#include "read/import/shadertoy.h"
#include "scrim/catalogue.h"

bool scrim_copy_export(const char *path, const char *name, ScrimLog *log) {
    g_autoptr(Arena) arena = arena_new();
    if (g_str_has_suffix(name, ".frag"))
        name = arena_string(arena, name, strlen(name) - strlen(".frag"));
    const TextFile *export = source_file(arena, path, nullptr, log);
    TextList files = {};
    if (!export || !shadertoy_split(arena, export, name, &files, log))
        return false;

    Output output = {.arena = arena};
    GString *names = arena_text(arena);
    EACH (file, files) {
        if (source_exists((*file)->path))
            return log_error(log, IN_FILE((*file)->path),
                             "the file is already there; choose another name");
        output_add_text(&output, (*file)->path, (*file)->text);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*file)->path);
    }
    if (!output_write(&output, (Claim){.folder = "."}, log))
        return false;
    log_note(log, NOWHERE, "Wrote %s. Edit while you watch: scrim serve %s", names->str,
             files.items[0]->path);
    return true;
}
