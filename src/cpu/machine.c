// The tape's control flow, and the count of loop turns.
#include "cpu/machine.h"

#include "base/limits.h"

// Each turn of a loop has a cost for the batch, which more groups share, while they stay about the
// size of the first cache. Other batches have half as many.
constexpr int CACHED_BATCH_BYTES = 56 << 10;
// Frames are left out of a batch until it fits in this.
constexpr int LARGEST_BATCH_BYTES = 8 << 20;
// After this many turns a batch starts again group by group, so that the limit is that of a few
// pixels, and an endless loop reaches it sooner.
constexpr int MOST_TURNS_TOGETHER = LIMIT_LOOP_TURNS / BATCH_GROUPS;

// Shared slots are in no frame.
static const ActiveList ANY_GROUP = {.count = 1};

int machine_batch_size(const Tape *tape) {
    if (tape->has_loops && tape->frame_size * BATCH_GROUPS <= CACHED_BATCH_BYTES)
        return BATCH_GROUPS;
    return CLAMP(LARGEST_BATCH_BYTES / tape->frame_size, 1, BATCH_GROUPS / 2);
}

void machine_start(Machine *machine, int groups, bool traces_blame) {
    const Tape *tape = machine->tape;
    // An odd number of slots spreads the same slot of each frame over the cache's sets.
    size_t stride = tape->frame_size | SLOT_BYTES;
    machine->batch.count = groups;
    for (int i = 0; i < machine->batch.count; i++)
        machine->batch.frames[i] = tape->shared_size + i * stride;
    machine->size = tape->shared_size + machine->batch.count * stride;
    machine->blame_start = traces_blame ? machine->size : 0;
    machine->slots = g_aligned_alloc0(1, machine->size + machine->blame_start, SLOT_BYTES);
    machine->regions = g_new0(OpenRegion, tape->depth + 1);
    if (machine->generated) {
        machine->code_base = host_code_base(machine->generated->code);
        machine->spills = g_aligned_alloc((size_t)MOST_TERMS * MOST_WAYS, SLOT_BYTES, SLOT_BYTES);
    }
}

void machine_stop(Machine *machine) {
    g_aligned_free(machine->slots);
    g_aligned_free(machine->spills);
    g_free(machine->regions);
}

// The limit is as likely to fall in a short loop inside the endless one.
static const Node *busiest_loop(const OpenRegion *outermost, const OpenRegion *innermost) {
    const OpenRegion *busiest = innermost;
    for (const OpenRegion *region = outermost; region < innermost; region++)
        if (region->turns >= busiest->turns)
            busiest = region;
    return busiest->loop;
}

// Starts with the batch's first `count` groups, or with the group `first` alone.
static bool run(Machine *machine, Rate rate, int first, int count, long most_turns) {
    const Instruction *code = machine->tape->code;
    const KernelSet *kernels = machine->kernels;
    OpenRegion *region = machine->regions;
    region->active = machine->batch;
    region->active.frames[0] = machine->batch.frames[first];
    region->active.count = count;
    repeat_last(&region->active);
    long turns = 0;
    const Fusion *fusions = machine->generated ? machine->generated->fusions : nullptr;
    for (int at = machine->tape->starts[rate], end = machine->tape->starts[rate + 1]; at < end;) {
        if (fusions && fusions[at].end) {
            FusedKernel *kernel = (FusedKernel *)(machine->code_base + fusions[at].entry);
            const uint32_t *frames = region->active.frames;
            kernel(machine->slots, frames, frames + region->active.count, machine->spills);
            at = fusions[at].end;
            continue;
        }
        const Instruction *instruction = &code[at++];
        if (CODES[instruction->code].has_kernel) {
            Kernel *kernel = machine->blame_start ? blame_run : kernels->kernels[instruction->code];
            kernel(machine, instruction, instruction->is_shared ? &ANY_GROUP : &region->active);
        } else if (instruction->code == CODE_ENTER) {
            kernels->narrow(machine->slots, instruction->args[0], &region->active,
                            &region[1].active);
            if (region[1].active.count) {
                region++;
                region->loop = instruction->node;
                region->turns = 0;
                turns += instruction->turns;
            } else {
                at = (int)instruction->detail;
            }
        } else if (instruction->code == CODE_REPEAT) {
            kernels->narrow(machine->slots, instruction->args[0], &region->active, &region->active);
            if (!region->active.count) {
                region--;
                continue;
            }
            region->turns++;
            turns += instruction->turns;
            if (turns > most_turns) {
                machine->endless = busiest_loop(machine->regions, region);
                return false;
            }
            at = (int)instruction->detail;
        } else {
            region--;
        }
    }
    return true;
}

bool machine_run(Machine *machine, Rate rate, int count) {
    if (run(machine, rate, 0, count, MOST_TURNS_TOGETHER))
        return true;
    for (int i = 0; i < count; i++)
        if (!run(machine, rate, i, 1, LIMIT_LOOP_TURNS))
            return false;
    return true;
}
