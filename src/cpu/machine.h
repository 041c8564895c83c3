// Runs a tape. A machine belongs to one thread, and works on a block of groups side by side.
#pragma once

#include "cpu/renderer.h"
#include "cpu/sampler.h"
#include "cpu/tape/tape.h"

constexpr int BLOCK_GROUPS = 16;
constexpr int SPILL_SLOTS = 384;

// The groups that are running, as the offsets of their frames. The last is there twice, so that
// generated code can take them in pairs.
typedef struct {
    int count;
    uint32_t frames[BLOCK_GROUPS + 1];
} ActiveList;

typedef struct Machine Machine;

typedef void Kernel(const Machine *machine, const Instruction *instruction,
                    const ActiveList *groups);

// Writes the colour of a whole group as RGBA, in rows that are `pitch` bytes apart.
typedef void PixelWriter(const Machine *machine, uint32_t frame, char *pixels, size_t pitch);

typedef struct {
    // Keeps the groups in which some lane of the mask is true.
    void (*narrow)(const char *slots, Slot mask, const ActiveList *from, ActiveList *kept);
    PixelWriter *write_bytes, *write_floats;
    Kernel *kernels[CODE_COUNT];
} KernelSet;

extern const KernelSet BASELINE_KERNELS, AVX2_KERNELS, AVX512_KERNELS;

// Generated code that stands for the instructions up to `end`; see generate/generate.h.
typedef void StretchKernel(char *slots, const uint32_t *frames, const uint32_t *frames_end,
                           const void *pool, void *spills);

typedef struct {
    StretchKernel *run; // nullptr where none starts
    const void *pool;
    int end;
} Stretch;

// An open ENTER.
typedef struct {
    ActiveList active;
    const Node *loop;
    long turns;
} OpenRegion;

struct Machine {
    const Tape *tape;
    const KernelSet *kernels;
    const Stretch *stretches; // by instruction, or nullptr
    const Sampler *samplers;

    char *slots;        // the shared slots, then the frames
    size_t size;        // of those
    size_t blame_start; // where a second copy of them holds the cause of each NaN, or 0
    ActiveList block;   // all the frames
    OpenRegion *regions;
    const Node *endless; // the loop that passed the limit
};

// How many groups a block has room for.
int machine_block_size(const Tape *tape);

// The tape, the kernels and the samplers are set by the caller.
void machine_start(Machine *machine, bool traces_blame);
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
void blame_run(const Machine *machine, const Instruction *instruction, const ActiveList *groups);
