// What a call has to say: errors, notes and progress.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
#define SCRIM_API extern "C" __attribute__((visibility("default")))
#else
#define SCRIM_API __attribute__((visibility("default")))
#endif

typedef struct ScrimLog ScrimLog;

typedef enum { SCRIM_NOTE, SCRIM_ERROR } ScrimSeverity;

typedef struct {
    ScrimSeverity severity;
    const char *file;    // NULL when no file is at fault
    int line, column;    // from 1, or 0 when unknown
    const char *text;    // the cause, in one line
    const char *excerpt; // the source line, or NULL
} ScrimMessage;

// Called as long work advances, from one thread at a time.
typedef void ScrimProgress(void *user, size_t done, size_t total);

SCRIM_API const char *scrim_version(void);

SCRIM_API ScrimLog *scrim_log_new(void);
SCRIM_API void scrim_log_free(ScrimLog *log);
SCRIM_API void scrim_log_on_progress(ScrimLog *log, ScrimProgress *progress, void *user);

// The messages in the order they arose, then NULL. They live as long as the log.
SCRIM_API const ScrimMessage *scrim_log_message(const ScrimLog *log, size_t index);
