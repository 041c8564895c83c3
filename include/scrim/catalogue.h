// The built-in effects.
#pragma once

#include "log.h"

typedef struct {
    const char *name;
    const char *source;      // opens the effect even where a file has its name
    const char *description; // one sentence
    const char *language;    // "glsl" or "wgsl"
    // "background"; "picture" or "shape", for what it takes from the page; or "simulation"
    const char *kind;
    const char *const *presets; // their names, ended by NULL
} ScrimEffect;

typedef struct ScrimCatalogue ScrimCatalogue;

SCRIM_API ScrimCatalogue *scrim_catalogue_new(void);
SCRIM_API void scrim_catalogue_free(ScrimCatalogue *catalogue);

// The effects by name, then NULL. They live as long as the catalogue.
SCRIM_API const ScrimEffect *scrim_catalogue_effect(const ScrimCatalogue *catalogue, size_t index);

// What `scrim list --json` prints: the effects with their parameters.
SCRIM_API const char *scrim_catalogue_json(ScrimCatalogue *catalogue);

// Copies an effect's source to `name` with the source's extension. No file is ever replaced.
SCRIM_API bool scrim_copy_effect(const char *effect, const char *name, ScrimLog *log);

// Writes a Shadertoy export's Image tab as NAME.frag, with a file beside it for each other tab.
SCRIM_API bool scrim_copy_export(const char *path, const char *name, ScrimLog *log);
