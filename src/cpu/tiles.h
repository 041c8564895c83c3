// Shading a whole lattice: tiles are dealt to threads, and each runs its own machine.
#pragma once

#include "cpu/machine.h"

// A shaded group: its frame, and the samples of the lattice that it holds.
typedef struct {
    uint32_t frame;
    int column, row, columns, rows;
} Group;

typedef struct Draw Draw;

// Takes the results of a batch of groups, on the thread that shaded it.
typedef void Collector(const Draw *draw, const Machine *machine, const Group *groups, int count);

struct Draw {
    Machine machine; // what each thread's machine starts from
    const Program *program;
    const Scene *scene;
    Lattice lattice;
    bool traces_blame;

    Collector *collect;
    void *results;
};

// About how many times the draw runs each instruction, counting by the pixel.
int64_t draw_repeats(const Draw *draw);

bool tiles_shade(const Draw *draw, Log *log);
