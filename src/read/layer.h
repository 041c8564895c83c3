// The shaders that a source draws with: itself, those that it names as textures, and so on.
#pragma once

#include "base/limits.h"
#include "read/names.h"
#include "read/tab.h"

typedef struct Layer Layer;
typedef LIST(Layer *) LayerList;

struct Layer {
    const Tab *tab;
    const TextFile *file; // that holds the tab
    LayerList siblings;   // the file's tabs, in order; the last is its picture

    // Set once something reads the layer.
    Program *program; // with its colour as it was written
    Alpha alpha;
    const Formula *sides[2];
    Layer *reads[LIMIT_TEXTURES + 1]; // for each texture, or nullptr; keeping discards adds one

    bool is_claimed; // it has its turn, or is waiting for others to take theirs
    int turn;        // its place in the order of drawing
};

typedef struct {
    Arena *arena;
    Log *log;
    Search *search;
    Names names;
    LayerList files; // the picture of each file that was opened
    LayerList read;  // in the order that they were met; the first is the source's picture
} Layers;

// Reads the file's picture, and all that it needs. nullptr after an error.
Layer *layers_read(Layers *layers, const TextFile *file);

// The order of drawing: each after those that it reads, but where that would close a cycle, or its
// file gives another order.
LayerList layers_order(Layers *layers);
