// Finds what scenes and windows taken at random would miss: things that are small, brief or late,
// or that an input brings on.
#pragma once

#include "measure/scenes.h"

// A pixel of a scene at which such a thing shows.
typedef struct {
    Scene scene;
    int x, y;       // from the top left
    Location where; // of the term that draws it
} Sighting;

typedef struct {
    // Several for each rare term, in different scenes. Each lies on the thing's steepest edge. For
    // a thing that comes, goes or moves, one is a frame away from its most sudden change.
    LIST(Sighting) sightings;
    // Terms that were never seen to change the picture, and were not proved idle. While there are
    // any, nothing may be approximated: neither pixels nor frames.
    LIST(Location) unseen;
} Rarities;

// The same program and scope always give the same result. nullptr if the program cannot be drawn.
const Rarities *rarities_find(Arena *arena, const Program *program, Scope scope);
