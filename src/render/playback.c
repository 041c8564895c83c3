#include "render/playback.h"

#include "compile/stand_in.h"
#include "frame/executor.h"

typedef struct Playback {
    Arena *arena;
    Scene scene;
    bool suits_any_scene; // it has no state, and no stand-ins fitted to one size
    Executor *executors[2];
} Playback;

static void release(void *playback) {
    arena_free(((Playback *)playback)->arena);
}

static bool has_same_settings(const Scene *one, const Scene *other) {
    bool is_same = one->setting_count == other->setting_count;
    for (int i = 0; is_same && i < one->setting_count; i++) {
        is_same = g_str_equal(one->settings[i].name, other->settings[i].name);
        for (int lane = 0; lane < 4; lane++)
            is_same &= one->settings[i].value[lane] == other->settings[i].value[lane];
    }
    return is_same;
}

static bool suits(const Playback *playback, const Scene *scene) {
    const Scene *last = &playback->scene;
    return playback->executors[0] &&
           (playback->suits_any_scene ||
            (last->width == scene->width && last->height == scene->height &&
             last->is_dark == scene->is_dark && last->has_pointer == scene->has_pointer &&
             last->pointer[0] == scene->pointer[0] && last->pointer[1] == scene->pointer[1] &&
             has_same_settings(last, scene)));
}

static bool start(Playback *playback, const Graph *graph, const Scene *scene, Log *log) {
    release(playback);
    Arena *arena = arena_new();
    *playback = (Playback){.arena = arena, .scene = *scene};
    if (scene->setting_count)
        playback->scene.settings =
            arena_copy(arena, scene->settings, scene->setting_count * sizeof(Setting));
    const Graph *shown = graph_with_stand_ins(arena, graph, scene->width, scene->height, log);
    const Pipelines *pipelines = shown ? pipelines_new(arena, shown, log) : nullptr;
    if (!pipelines)
        return false;
    playback->suits_any_scene = shown == graph && !graph_has_state(graph);
    for (int i = 0; i < 2; i++)
        playback->executors[i] = executor_new(arena, pipelines);
    return true;
}

bool playback_draw(ScrimShader *shader, bool is_ahead, const Scene *scene, uint8_t *rgba,
                   Log *log) {
    if (!shader->playback)
        shader->playback = arena_own(shader->arena, NEW(shader->arena, Playback), release);
    Playback *playback = shader->playback;
    return (suits(playback, scene) || start(playback, shader->graph, scene, log)) &&
           executor_draw(playback->executors[is_ahead], scene, (Rect){}, rgba, log);
}
