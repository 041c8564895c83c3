// The element's attributes, as given to the command and kept from one build to the next.
#pragma once

#include "base/list.h"
#include "base/log.h"

typedef struct {
    const char *name, *value;
} Attribute;

typedef LIST(Attribute) Attributes;

// Applies "KEY=VALUE", where an empty value restores the default. False after an error.
bool settings_apply(Arena *arena, Attributes *settings, const char *setting, Log *log);
