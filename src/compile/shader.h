// A shader as the rest of scrim sees it: read, set and made portable.
#pragma once

#include "ir/ir.h"
#include "read/source.h"
#include "scrim/shader.h"

// What the shader's renderer was made for, and the arena that holds it.
typedef struct {
    Arena *arena;
    int width, height;
    bool has_stand_ins;
} Drawn;

struct ScrimShader {
    Arena *arena;
    const char *name; // from the source's name: lower case, digits and hyphens
    const Source *source;
    const Program *program;
    const Program *as_written; // before it was made portable; `program` itself with `exact`
    const TextFile *fallback;  // the stylesheet that stands in for posters, or nullptr
    LIST(ScrimParameter) parameters;
    LIST(ScrimPreset) presets;
    struct Renderer *renderer; // made on first use
    Drawn drawn;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrimShader, scrim_shader_free)

// Lower case, digits and hyphens, from any text.
const char *shader_slug(Arena *arena, const char *text);

// The name that the shader at `path` gets.
const char *shader_name(Arena *arena, const char *path);
