#include "serve/studio.h"

#include <string.h>

#include "base/assets.h"
#include "base/color.h"
#include "compile/stand_in.h"
#include "measure/check/check.h"
#include "output/template.h"
#include "serve/describe.h"
#include "serve/preview.h"
#include "serve/watch.h"

struct Studio {
    const char *source, *name;
    ScrimShaderOptions options;

    // Tuning and contrast each use every core, so they take turns. A save never waits for them.
    GMutex measuring;

    GMutex lock; // guards the rest
    Watch watch;
    char *revision; // that the draft was last tried at
    Log *log;       // of that try
    Preview *previews[PREVIEW_KINDS];
};

typedef LIST(const char *) Settings;

// Enough of a checksum to tell one element's name from the next.
constexpr int NAME_DIGITS = 12;

static void studio_release(void *data) {
    Studio *studio = data;
    for (int kind = 0; kind < PREVIEW_KINDS; kind++)
        preview_free(studio->previews[kind]);
    scrim_log_free(studio->log);
    g_free(studio->revision);
    g_hash_table_unref(studio->watch.files);
    g_strfreev((char **)studio->options.include_folders);
    g_strfreev((char **)studio->options.settings);
    g_mutex_clear(&studio->lock);
    g_mutex_clear(&studio->measuring);
}

Studio *studio_new(Arena *arena, const char *source, const char *path,
                   const ScrimShaderOptions *options) {
    Studio *studio = NEW(arena, Studio);
    *studio = (Studio){
        .source = arena_format(arena, "%s", source),
        .name = shader_name(arena, path),
        .options = {.settings = (const char **)g_strdupv((char **)options->settings),
                    .exact = options->exact,
                    .include_folders = (const char **)g_strdupv((char **)options->include_folders)},
        .watch = {arena_format(arena, "%s", path),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)},
        .log = scrim_log_new(),
    };
    g_hash_table_add(studio->watch.files, g_strdup(path));
    g_mutex_init(&studio->measuring);
    g_mutex_init(&studio->lock);
    return arena_own(arena, studio, studio_release);
}

static Settings own_settings(Arena *arena, const Studio *studio) {
    Settings settings = {};
    for (const char *const *setting = studio->options.settings; setting && *setting; setting++)
        PUSH(arena, settings, *setting);
    return settings;
}

static Reply reply_failure(const Log *log) {
    return reply_json(json_pack("{s:o}", "error", describe_error(log)));
}

static void keep(Studio *studio, PreviewKind kind, Preview *preview) {
    if (preview) {
        preview_free(studio->previews[kind]);
        studio->previews[kind] = preview;
    }
}

// Builds the draft again if its files have changed. After an error the last good one stays.
static void refresh(Studio *studio, Arena *arena) {
    const char *revision = watch_revision(arena, &studio->watch);
    if (!g_strcmp0(revision, studio->revision))
        return;
    g_free(studio->revision);
    studio->revision = g_strdup(revision);
    scrim_log_free(studio->log);
    studio->log = scrim_log_new();

    ScrimShader *shader =
        shader_open(studio->watch.path, &studio->options, studio->watch.files, studio->log);
    const char *name = arena_format(arena, "draft-%.*s", NAME_DIGITS, revision);
    keep(studio, PREVIEW_DRAFT, preview_new(shader, PREVIEW_DRAFT, name, studio->log));
}

static Reply reply_draft(Studio *studio, Arena *arena) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&studio->lock);
    refresh(studio, arena);
    const Preview *draft = studio->previews[PREVIEW_DRAFT];
    json_t *description =
        json_pack("{s:o, s:s, s:o*, s:s*, s:[], s:[], s:{}}", "project",
                  describe_project(studio->source, studio->name, &studio->options), "revision",
                  studio->revision, "error", describe_error(studio->log), "name",
                  draft ? draft->name : nullptr, "parameters", "presets", "children");
    if (draft)
        describe_shader(description, draft->shader);
    return reply_json(description);
}

// Only parameters can be set. A texture's setting would let a page name any image on the disk.
static bool sets_parameter(Arena *arena, const Preview *draft, const char *setting) {
    EACH (parameter, draft->shader->parameters) {
        if (g_str_has_prefix(setting, arena_format(arena, "%s=", parameter->name)))
            return true;
    }
    return false;
}

// The studio's own options, with the request's settings after its own.
static ScrimShaderOptions requested_options(Studio *studio, const Request *request) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&studio->lock);
    refresh(studio, request->arena);
    const Preview *draft = studio->previews[PREVIEW_DRAFT];
    Settings settings = own_settings(request->arena, studio);
    for (const HttpField *field = request->query; draft && field->key; field++) {
        if (g_str_equal(field->key, "set") && sets_parameter(request->arena, draft, field->value))
            PUSH(request->arena, settings, field->value);
    }
    PUSH(request->arena, settings, nullptr);
    ScrimShaderOptions options = studio->options;
    options.settings = settings.items;
    return options;
}

static const char *tuned_name(Studio *studio, Arena *arena, const ScrimShaderOptions *options) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&studio->lock);
    g_autofree char *settings = g_strjoinv("\n", (char **)options->settings);
    g_autofree char *checksum = g_compute_checksum_for_string(
        G_CHECKSUM_MD5, arena_format(arena, "%s%s", studio->revision, settings), -1);
    return arena_format(arena, "tuned-%.*s", NAME_DIGITS, checksum);
}

static Reply reply_tuned(Studio *studio, const Request *request) {
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&studio->measuring);
    ScrimShaderOptions options = requested_options(studio, request);
    const char *name = tuned_name(studio, request->arena, &options);

    // Only the thread whose turn it is replaces this one, so reading it needs no lock.
    Preview *tuned = studio->previews[PREVIEW_TUNED];
    if (!tuned || !g_str_equal(tuned->name, name)) {
        g_autoptr(Log) log = scrim_log_new();
        ScrimShader *shader = scrim_shader_open(studio->watch.path, &options, log);
        tuned = preview_new(shader, PREVIEW_TUNED, name, log);
        if (!tuned)
            return reply_failure(log);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&studio->lock);
        keep(studio, PREVIEW_TUNED, tuned);
    }
    return reply_json(json_pack("{s:s, s:s, s:f}", "name", name, "summary", tuned->plan->summary,
                                "saving", tuned->plan->saving));
}

static Reply reply_contrast(Studio *studio, const Request *request) {
    const char *color = request_value(request, "text");
    float text[4];
    if (!color || !color_parse(color, text))
        return reply_error(HTTP_BAD_REQUEST, "The query needs text=COLOR.\n");
    bool is_dark = !g_strcmp0(request_value(request, "theme"), "dark");

    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&studio->measuring);
    ScrimShaderOptions options = requested_options(studio, request);
    g_autoptr(Log) log = scrim_log_new();
    g_autoptr(ScrimShader) shader = scrim_shader_open(studio->watch.path, &options, log);
    ScrimContrast found;
    bool flashes = false;
    if (!shader || !graph_flashes(shader->graph, &flashes, log) ||
        !worst_contrast(shader->arena, shader->graph, text, is_dark, &found, log))
        return reply_failure(log);
    return reply_json(json_pack("{s:b, s:f, s:f}", "flashes", flashes, "ratio", found.ratio, "time",
                                found.worst.scene.time));
}

static Reply reply_stand_in(const Texture *texture, const char *path) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Log) log = scrim_log_new();
    GBytes *file = stand_in_file(arena, texture, log);
    return file ? reply_bytes(path, g_bytes_get_data(file, nullptr), g_bytes_get_size(file))
                : reply_not_found();
}

static Reply reply_built(Studio *studio, const char *path) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&studio->lock);
    if (!studio->previews[PREVIEW_CARD] && g_str_has_prefix(path, studio->name) &&
        path[strlen(studio->name)] == '.') {
        g_autoptr(Log) log = scrim_log_new();
        ScrimShader *shader = scrim_shader_open(studio->watch.path, &studio->options, log);
        keep(studio, PREVIEW_CARD, preview_new(shader, PREVIEW_CARD, studio->name, log));
    }
    const Preview *draft = studio->previews[PREVIEW_DRAFT];
    const Texture *stand_in = draft ? described_stand_in(draft->shader, path) : nullptr;
    if (stand_in)
        return reply_stand_in(stand_in, path);
    for (int kind = 0; kind < PREVIEW_KINDS; kind++) {
        const Preview *preview = studio->previews[kind];
        const OutputFile *file = preview ? output_find(&preview->output, path) : nullptr;
        if (file)
            return reply_bytes(path, file->data, file->size);
    }
    return reply_not_found();
}

Reply studio_reply(Studio *studio, const char *path, const Request *request) {
    if (!*path || g_str_equal(path, "index.html"))
        return reply_text("index.html",
                          TEMPLATE(request->arena, "web/studio/studio.html", {"root", "/"},
                                   {"head", asset_text("web/studio/served.html")},
                                   {"workbench", ""}));
    if (g_str_equal(path, "draft.json"))
        return reply_draft(studio, request->arena);
    if (g_str_equal(path, "tuned.json"))
        return reply_tuned(studio, request);
    if (g_str_equal(path, "contrast.json"))
        return reply_contrast(studio, request);
    return reply_built(studio, path);
}
