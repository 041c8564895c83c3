// Finding the built-in effects' sources.
#pragma once

#include <jansson.h>

#include "base/log.h"
#include "scrim/catalogue.h"
#include "scrim/shader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrimCatalogue, scrim_catalogue_free)

// As `suggest`, among the effects' names.
const char *catalogue_suggest(Arena *arena, const char *typed);

// An array of {name, type, lanes, light, dark, range?}, with values as settings spell them.
json_t *catalogue_parameters(const ScrimShader *shader);

// An array of {name, parameters}, with only the parameters that each preset sets.
json_t *catalogue_presets(const ScrimShader *shader);
