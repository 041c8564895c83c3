// What an interruption must clear away.
#pragma once

#include <glib.h>

typedef struct {
    GHashTable *files;    // paths, which it owns
    GHashTable *programs; // process IDs
} Litter;

// An interruption waits from one call until the other, as does any other thread that calls.
Litter *interruption_hold();
void interruption_allow();
