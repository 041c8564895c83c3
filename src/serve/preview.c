#include "serve/preview.h"

#include "page/background.h"

Preview *preview_new(ScrimShader *shader, PreviewKind kind, const char *name, Log *log) {
    if (!shader)
        return nullptr;
    Preview *preview = NEW(shader->arena, Preview);
    *preview = (Preview){
        .shader = shader,
        .name = arena_format(shader->arena, "%s", name),
        .output = {.arena = shader->arena},
    };
    BackgroundOptions options = {
        .name = preview->name,
        .is_draft = kind != PREVIEW_TUNED,
        .skips_stills = kind != PREVIEW_CARD,
    };
    preview->plan =
        background_fill(&preview->output, (const ScrimShader *[]){shader, nullptr}, options, log);
    if (preview->plan)
        return preview;
    preview_free(preview);
    return nullptr;
}

void preview_free(Preview *preview) {
    scrim_shader_free(preview ? preview->shader : nullptr);
}
