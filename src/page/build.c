// `scrim build`: a folder with a preview page, or the files of a Hugo site.
#include "base/assets.h"
#include "output/template.h"
#include "page/background.h"
#include "page/hugo.h"
#include "page/sample.h"

// What the files of several effects are called.
#define SHARED_NAME "scrim"

static const char *lines_to_paste(Arena *arena, const ScrimShader *shader, const char *files,
                                  const char *name) {
    return g_strchomp(TEMPLATE(arena, "web/runtime/templates/lines.html", {"files", files},
                               {"name", name}, {"content", sample_to_paste(arena, shader)}));
}

// Its styles are in a file, so that it runs under a strict CSP.
static const OutputFile *add_index(Output *output, const ScrimShader *const *shaders,
                                   const char *name, Log *log) {
    Arena *arena = output->arena;
    GString *sections = arena_text(arena);
    for (const ScrimShader *const *shader = shaders; *shader; shader++) {
        const char *own = shaders[1] ? (*shader)->name : name;
        const char *children = sample_children(arena, *shader, own, log);
        if (!children)
            return nullptr;
        g_string_append(sections, TEMPLATE(arena, "web/runtime/templates/section.html",
                                           {"name", own}, {"children", children},
                                           {"lines", lines_to_paste(arena, *shader, name, own)}));
    }
    output_add_text(output, "index.page.css", asset_text("web/runtime/templates/index.css"))
        ->is_optional = true;
    OutputFile *index = output_add_text(output, "index.html",
                                        TEMPLATE(arena, "web/runtime/templates/index.html",
                                                 {"name", name}, {"sections", sections->str}));
    index->is_optional = true;
    return index;
}

static bool write_folder(Output *output, const ScrimShader *const *shaders, Claim claim, Log *log) {
    Arena *arena = output->arena;
    const OutputFile *index = add_index(output, shaders, claim.name, log);
    if (!index || !output_write(output, claim, log))
        return false;
    const char *made = shaders[1] ? arena_format(arena, "%s.js and %s.css", claim.name, claim.name)
                                  : arena_format(arena, "<scrim-%s>", claim.name);
    if (index->is_left_out)
        log_note(log, NOWHERE, "wrote %s to %s. Paste:\n%s", made, claim.folder,
                 lines_to_paste(arena, shaders[0], claim.name,
                                shaders[1] ? shaders[0]->name : claim.name));
    else
        log_note(log, NOWHERE, "wrote %s; open %s to see it and the lines to paste", made,
                 arena_take(arena, g_build_filename(claim.folder, index->path, nullptr)));
    return true;
}

static bool build(const ScrimShader *const *shaders, const ScrimBuildOptions *options, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const char *name = options->name ? options->name : shaders[1] ? SHARED_NAME : shaders[0]->name;
    Output output = {.arena = arena};
    BackgroundOptions background = {.name = name,
                                    .target = options->target,
                                    .is_readable = options->readable,
                                    .is_full = options->full_quality};
    const PageGraph *pages = background_fill(&output, shaders, background, log);
    if (!pages)
        return false;

    LIST(const char *) sources = {};
    for (int i = 0; shaders[i]; i++) {
        PUSH(arena, sources, shaders[i]->path);
        log_note(log, NOWHERE, "%s%s",
                 shaders[1] ? arena_format(arena, "%s: ", shaders[i]->name) : "", pages[i].summary);
    }
    PUSH(arena, sources, nullptr);
    Claim claim = {.folder = options->hugo_site ? options->hugo_site
                             : options->folder  ? options->folder
                                                : name,
                   .sources = sources.items,
                   .name = name,
                   .force = options->force,
                   .way_out = "choose another --name"};
    return options->hugo_site ? hugo_install(&output, claim, log)
                              : write_folder(&output, shaders, claim, log);
}

bool scrim_build_all(ScrimShader *const *shaders, const ScrimBuildOptions *options, ScrimLog *log) {
    const ScrimBuildOptions defaults = {};
    options = options ? options : &defaults;
    if (!shaders[0])
        return log_error(log, NOWHERE, "there is no shader to build");
    if (!options->hugo_site || !shaders[1])
        return build((const ScrimShader *const *)shaders, options, log);

    // A shortcode loads the files that have its effect's name.
    if (options->name)
        return log_error(log, NOWHERE, "several effects in a Hugo site keep their own names");
    for (ScrimShader *const *shader = shaders; *shader; shader++)
        if (!scrim_build(*shader, options, log))
            return false;
    return true;
}

bool scrim_build(ScrimShader *shader, const ScrimBuildOptions *options, ScrimLog *log) {
    return build((const ScrimShader *[]){shader, nullptr},
                 options ? options : &(ScrimBuildOptions){}, log);
}
