#include "base/log.h"

#include <string.h>

#include "base/list.h"

struct ScrimLog {
    Arena *arena;
    GRecMutex lock;
    LIST(ScrimMessage *) messages;
    ScrimProgress *progress;
    void *progress_user;
};

const char *scrim_version() {
    return SCRIM_VERSION;
}

ScrimLog *scrim_log_new() {
    Arena *arena = arena_new();
    Log *log = NEW(arena, Log);
    log->arena = arena;
    g_rec_mutex_init(&log->lock);
    return log;
}

void scrim_log_free(ScrimLog *log) {
    if (!log)
        return;
    g_rec_mutex_clear(&log->lock);
    arena_free(log->arena);
}

void scrim_log_on_progress(ScrimLog *log, ScrimProgress *progress, void *user) {
    log->progress = progress;
    log->progress_user = user;
}

const ScrimMessage *scrim_log_message(const ScrimLog *log, size_t index) {
    return index < (size_t)log->messages.count ? log->messages.items[index] : nullptr;
}

const char *location_line(Arena *arena, Location where) {
    const char *start = where.file && where.line > 0 ? where.file->text : nullptr;
    for (int line = 1; start && line < where.line; line++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : nullptr;
    }
    return start ? arena_string(arena, start, strcspn(start, "\n")) : nullptr;
}

G_GNUC_PRINTF(4, 0)
static void add(Log *log, ScrimSeverity severity, Location where, const char *format,
                va_list args) {
    g_rec_mutex_lock(&log->lock);
    ScrimMessage *message = NEW(log->arena, ScrimMessage);
    *message = (ScrimMessage){
        .severity = severity,
        .file = where.file ? arena_take(log->arena, g_strdup(where.file->path)) : nullptr,
        .line = where.line,
        .column = where.column,
        .text = arena_take(log->arena, g_strdup_vprintf(format, args)),
        .excerpt = location_line(log->arena, where),
    };
    PUSH(log->arena, log->messages, message);
    g_rec_mutex_unlock(&log->lock);
}

bool log_error(Log *log, Location where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add(log, SCRIM_ERROR, where, format, args);
    va_end(args);
    return false;
}

void log_note(Log *log, Location where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add(log, SCRIM_NOTE, where, format, args);
    va_end(args);
}

void log_progress(Log *log, size_t done, size_t total) {
    g_rec_mutex_lock(&log->lock);
    if (log->progress)
        log->progress(log->progress_user, done, total);
    g_rec_mutex_unlock(&log->lock);
}

const ScrimMessage *log_first_error(const Log *log) {
    EACH (message, log->messages) {
        if ((*message)->severity == SCRIM_ERROR)
            return *message;
    }
    return nullptr;
}
