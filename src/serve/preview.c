#include "serve/preview.h"

#include "page/background.h"

// A loop that never ends would freeze the tab. A build finds one at time 0, and this at later
// times.
static bool ends_in_time(const ScrimShader *shader, Log *log) {
    constexpr int SIDE = 4;
    g_autoptr(Arena) arena = arena_new();
    const Pipelines *pipelines = pipelines_new(arena, shader->graph, log);
    Executor *executor = pipelines ? executor_new(arena, pipelines) : nullptr;
    double latest = graph_has_state(shader->graph) ? 0.5 : 3600;
    uint8_t rgba[SIDE * SIDE * 4];
    for (Scene scene = {.width = SIDE, .height = SIDE, .time = 0.1};
         executor && scene.time < latest; scene.time *= 3)
        if (!executor_draw(executor, &scene, (Rect){}, rgba, log))
            return false;
    return executor;
}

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
    if (ends_in_time(shader, log))
        preview->plan = background_fill(&preview->output, (const ScrimShader *[]){shader, nullptr},
                                        options, log);
    if (preview->plan)
        return preview;
    preview_free(preview);
    return nullptr;
}

void preview_free(Preview *preview) {
    scrim_shader_free(preview ? preview->shader : nullptr);
}
