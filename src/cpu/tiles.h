// Shading a whole lattice: tiles are dealt to threads, and each runs its own machine.
#pragma once

#include "cpu/machine.h"

// A shaded group: its frame, and the samples of the lattice that it holds.
typedef struct {
    uint32_t frame;
    int column, row, columns, rows;
} Patch;

typedef struct Job Job;

// Takes the results of a block of groups, on the thread that shaded it.
typedef void Collector(const Job *job, const Machine *machine, const Patch *patches, int count);

struct Job {
    Machine machine; // what each thread's machine starts from
    const Program *program;
    const Scene *scene;
    Lattice lattice;
    bool traces_blame;

    Collector *collect;
    void *results;
};

bool tiles_shade(const Job *job, Log *log);
