// Runs a tape. A machine belongs to one thread, and works on a batch of groups side by side.
#pragma once

#include "cpu/renderer.h"
#include "cpu/sampler.h"
#include "cpu/tape/tape.h"
#include "host/host.h"

constexpr int BATCH_GROUPS = 32;

// Generated code works on this many groups at once, and on this many values in a basic block.
constexpr int MOST_WAYS = 4;
constexpr int MOST_TERMS = 384;

// The groups that are running, as the offsets of their frames. The last is repeated, so that
// generated code can take several at a time.
typedef struct {
    int count;
    uint32_t frames[BATCH_GROUPS + MOST_WAYS - 1];
} ActiveList;

static inline void repeat_last(ActiveList *list) {
    uint32_t last = list->frames[MAX(list->count - 1, 0)];
    for (int i = 0; i < MOST_WAYS - 1; i++)
        list->frames[list->count + i] = last;
}

typedef struct Machine Machine;

typedef void Kernel(const Machine *machine, const Instruction *instruction,
                    const ActiveList *active);

// Writes the colour of a whole group as RGBA, in rows that are `pitch` bytes apart.
typedef void PixelWriter(const Machine *machine, uint32_t frame, char *pixels, size_t pitch);

typedef struct {
    // Keeps the groups in which some lane of the mask is true.
    void (*narrow)(const char *slots, Slot mask, const ActiveList *from, ActiveList *kept);
    PixelWriter *write_bytes, *write_floats;
    Kernel *kernels[CODE_COUNT];
} KernelSet;

extern const KernelSet BASELINE_KERNELS, AVX2_KERNELS, AVX512_KERNELS;

// A run of arithmetic as one function; see generate/generate.h.
typedef void FusedKernel(char *slots, const uint32_t *frames, const uint32_t *frames_end,
                         void *spills);

typedef struct {
    uint32_t entry; // from the code's base
    int end;        // the instruction after it; 0 where none starts
} Fusion;

typedef struct {
    const HostCode *code;
    const Fusion *fusions; // by instruction
} Generated;

// An open ENTER.
typedef struct {
    ActiveList active;
    const Node *loop;
    long turns;
} OpenRegion;

struct Machine {
    const Tape *tape;
    const KernelSet *kernels;
    const Generated *generated; // or nullptr
    const Sampler *samplers;

    char *slots;        // the shared slots, then the frames
    size_t size;        // of those
    size_t blame_start; // where a second copy of them holds the cause of each NaN, or 0
    ActiveList batch;   // all the frames
    OpenRegion *regions;
    uintptr_t code_base;
    void *spills;
    const Node *endless; // the loop that passed the limit
};

// How many groups a batch has room for.
int machine_batch_size(const Tape *tape);

// The tape, the kernels and the samplers are set by the caller.
void machine_start(Machine *machine, int groups, bool traces_blame);
void machine_stop(Machine *machine);

// Runs the instructions of one rate, for the first `count` groups where they differ. False when a
// pixel passes LIMIT_LOOP_TURNS.
bool machine_run(Machine *machine, Rate rate, int count);

static inline void *slot_in(const char *slots, Slot slot, uint32_t frame) {
    return (char *)slots + slot.offset + (frame & slot.varies);
}

// The lanes of one number of a group's memory.
static inline uint32_t *memory_in(const Machine *machine, uint32_t frame, uint32_t address) {
    char *start = machine->slots + frame + machine->tape->memory_start;
    return (uint32_t *)start + (size_t)address * GROUP_LANES;
}

// In blame.c: runs an instruction and tracks, for each lane, the instruction that made a NaN that
// it depends on. A cause is 1 + the instruction's position, or 0.
void blame_run(const Machine *machine, const Instruction *instruction, const ActiveList *active);
