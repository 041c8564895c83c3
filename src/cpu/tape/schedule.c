// From a recording to a tape: drops what nothing needs, orders the rest by rate and region, and
// hands out slots, reusing each as soon as it is free so that frames stay in the first cache.
#include "cpu/tape/record.h"

// Less work than this costs less to do than to skip.
constexpr int LEAST_WORTH_SKIPPING = 24;

typedef struct {
    bool is_needed;
    bool is_read_after; // a phi that is used after its loop
    int position, last_use;
    Lane next_freed; // among the values that are last used by the same instruction
    Slot slot;
} ValuePlan;

typedef struct {
    long weight;
    bool is_kept; // as an ENTER and its end; otherwise it melts into its parent
    int turns;
    int size;       // instructions, with those of the regions inside
    int start, end; // its first and last instruction
} RegionPlan;

typedef struct {
    LIST(uint32_t) free;
    uint32_t size;
} SlotPool;

typedef struct {
    Arena *scratch;
    const Recorder *recorder;
    ValuePlan *values;
    RegionPlan *regions;
    LIST(Lane) pending; // needed values whose operands are still to be followed
    Lane *order;        // the value at each position; ZERO where a region starts or ends
    SlotPool shared, frame;
    Tape *tape;
} Scheduler;

static const Region *region_at(const Scheduler *scheduler, int region) {
    return &scheduler->recorder->regions.items[region];
}

static bool is_bound(const Value *value) {
    return value->code == CODE_CONSTANT || value->code == CODE_INPUT;
}

static void mark_needed(Scheduler *scheduler, Lane lane) {
    if (!scheduler->values[lane].is_needed)
        PUSH(scheduler->scratch, scheduler->pending, lane);
    scheduler->values[lane].is_needed = true;
}

// Such a carry may overwrite the lanes that leave, unless their values are read after the loop.
static bool may_drop_mask(const Value *value) {
    return value->code == CODE_CARRY && value->detail;
}

static void mark_operand(Scheduler *scheduler, Lane lane, Lane user) {
    const Value *value = value_of(scheduler->recorder, lane);
    mark_needed(scheduler, lane);
    if (value->code == CODE_PHI && value->args[1] != ZERO && user > value->args[1]) {
        scheduler->values[lane].is_read_after = true;
        mark_needed(scheduler, value_of(scheduler->recorder, value->args[1])->args[2]);
    }
}

static void need(Scheduler *scheduler, Lane root) {
    const Recorder *recorder = scheduler->recorder;
    mark_operand(scheduler, root, INT_MAX);
    while (scheduler->pending.count) {
        Lane user = scheduler->pending.items[--scheduler->pending.count];
        const Value *value = value_of(recorder, user);
        for (int i = 0; i < operand_count(recorder, value) - may_drop_mask(value); i++)
            mark_operand(scheduler, operand(recorder, value, i), user);
    }
}

// A loop is kept even when nothing needs it, so that an endless one is refused.
static void find_needed(Scheduler *scheduler, const Lane *color) {
    const Recorder *recorder = scheduler->recorder;
    need(scheduler, ZERO);
    need(scheduler, ONES);
    for (int i = 0; i < 4; i++)
        need(scheduler, color[i]);
    for (Lane lane = 0; lane < recorder->values.count; lane++) {
        Code code = value_of(recorder, lane)->code;
        if (CODES[code].has_kernel && CODES[code].result == RESULT_NONE)
            need(scheduler, lane);
    }
    EACH (region, recorder->regions)
        if (region->node)
            need(scheduler, region->mask);
}

static void choose_regions(Scheduler *scheduler) {
    const Recorder *recorder = scheduler->recorder;
    for (Lane lane = 0; lane < recorder->values.count; lane++) {
        const Value *value = value_of(recorder, lane);
        if (scheduler->values[lane].is_needed)
            scheduler->regions[value->region].weight += CODES[value->code].weight;
    }
    for (int id = recorder->regions.count - 1; id > 0; id--) {
        const Region *region = region_at(scheduler, id);
        RegionPlan *plan = &scheduler->regions[id], *parent = &scheduler->regions[region->parent];
        plan->is_kept = region->node || plan->weight >= LEAST_WORTH_SKIPPING;
        scheduler->tape->has_loops |= region->node != nullptr;
        plan->turns += region->turns + (region->node != nullptr);
        if (plan->is_kept) {
            need(scheduler, region->mask);
            scheduler->tape->depth = MAX(scheduler->tape->depth, region->depth);
            // Entering it is all that its parent is sure to do.
            parent->weight += LEAST_WORTH_SKIPPING / 2;
        } else {
            parent->weight += plan->weight;
            parent->turns += plan->turns;
        }
    }
}

// What the groups share is worked out at the top of its loop's turn.
static bool leads_turn(const Value *value) {
    return value->is_shared && value->code != CODE_PHI && value->code != CODE_CARRY;
}

static void settle_loops(Scheduler *scheduler) {
    const Recorder *recorder = scheduler->recorder;
    for (Lane lane = 0; lane < recorder->values.count; lane++) {
        Value *value = value_of(recorder, lane);
        if (may_drop_mask(value) && !scheduler->values[value->args[0]].is_read_after)
            value->args[2] = ONES;
        if (leads_turn(value) && scheduler->values[lane].is_needed) {
            value->region = region_at(scheduler, value->region)->loop;
            scheduler->values[lane].position = scheduler->regions[value->region].size++;
        }
    }
}

// Other values stand in the order they were recorded, and a region where it was closed.
static void find_positions(Scheduler *scheduler) {
    const Recorder *recorder = scheduler->recorder;
    int sizes[RATE_COUNT] = {};
    for (Lane lane = 0; lane < recorder->values.count; lane++) {
        const Value *value = value_of(recorder, lane);
        int *size = value->region ? &scheduler->regions[value->region].size : &sizes[value->rate];
        if (value->code == CODE_REGION) {
            RegionPlan *inner = &scheduler->regions[value->detail];
            inner->start = *size;
            *size += inner->size + 2 * inner->is_kept;
        } else if (scheduler->values[lane].is_needed && !is_bound(value) && !leads_turn(value)) {
            scheduler->values[lane].position = (*size)++;
        }
    }

    int *starts = scheduler->tape->starts;
    for (int rate = 0; rate < RATE_COUNT; rate++)
        starts[rate + 1] = starts[rate] + sizes[rate];
    scheduler->regions[0].start = starts[RATE_PIXEL];
    for (int id = 1; id < recorder->regions.count; id++) {
        RegionPlan *plan = &scheduler->regions[id];
        const RegionPlan *parent = &scheduler->regions[region_at(scheduler, id)->parent];
        plan->start += parent->start + parent->is_kept;
        plan->end = plan->start + plan->size + 1;
    }

    scheduler->order = NEW_ARRAY(scheduler->scratch, Lane, starts[RATE_COUNT]);
    for (Lane lane = 0; lane < recorder->values.count; lane++) {
        const Value *value = value_of(recorder, lane);
        const RegionPlan *region = &scheduler->regions[value->region];
        ValuePlan *plan = &scheduler->values[lane];
        if (plan->is_needed && !is_bound(value)) {
            plan->position += value->region ? region->start + region->is_kept : starts[value->rate];
            plan->last_use = plan->position;
            scheduler->order[plan->position] = lane;
        }
    }
}

// A value lasts through every loop that uses it and does not make it, and for good when it is used
// at another rate.
static void note_use(Scheduler *scheduler, Lane lane, Rate rate, int region, int position) {
    const Value *value = value_of(scheduler->recorder, lane);
    ValuePlan *plan = &scheduler->values[lane];
    if (value->rate != rate || is_bound(value))
        position = INT_MAX;
    for (int loop = region_at(scheduler, region)->loop;
         loop && scheduler->regions[loop].start > plan->position;
         loop = region_at(scheduler, region_at(scheduler, loop)->parent)->loop)
        position = MAX(position, scheduler->regions[loop].end);
    plan->last_use = MAX(plan->last_use, position);
}

static void find_last_uses(Scheduler *scheduler, const Lane *color) {
    const Recorder *recorder = scheduler->recorder;
    for (int position = 0; position < scheduler->tape->starts[RATE_COUNT]; position++) {
        const Value *value = value_of(recorder, scheduler->order[position]);
        for (int i = 0; i < operand_count(recorder, value); i++)
            if (value->code != CODE_PHI || i == 0)
                note_use(scheduler, operand(recorder, value, i), value->rate, value->region,
                         position);
    }
    for (int id = 1; id < recorder->regions.count; id++) {
        const Region *region = region_at(scheduler, id);
        if (scheduler->regions[id].is_kept)
            note_use(scheduler, region->mask, RATE_PIXEL, region->node ? id : region->parent,
                     scheduler->regions[id].start);
    }
    for (int i = 0; i < 4; i++)
        scheduler->values[color[i]].last_use = INT_MAX;
}

static Slot slot_at(uint32_t offset, const Value *value) {
    return (Slot){offset, value_varies(value) ? UINT32_MAX : 0};
}

static Slot take_slot(Scheduler *scheduler, const Value *value) {
    SlotPool *pool = value_varies(value) ? &scheduler->frame : &scheduler->shared;
    if (!pool->free.count) {
        PUSH(scheduler->scratch, pool->free, pool->size);
        pool->size += SLOT_BYTES;
    }
    return slot_at(pool->free.items[--pool->free.count], value);
}

static void assign_bindings(Scheduler *scheduler, Arena *arena) {
    for (Lane lane = 0; lane < scheduler->recorder->values.count; lane++) {
        const Value *value = value_of(scheduler->recorder, lane);
        if (!scheduler->values[lane].is_needed || !is_bound(value))
            continue;
        Slot slot = scheduler->values[lane].slot = take_slot(scheduler, value);
        PUSH(arena, scheduler->tape->bindings,
             value->code == CODE_INPUT ? (Binding){slot, value->node, value->detail % 4}
                                       : (Binding){slot, nullptr, value->detail});
    }
}

// Every kernel reads a lane before it writes it, so a result may take the slot of its operand.
static void assign_slots(Scheduler *scheduler) {
    int count = scheduler->tape->starts[RATE_COUNT];
    Lane *freed = NEW_ARRAY(scheduler->scratch, Lane, count);
    for (int position = 0; position < count; position++) {
        Lane lane = scheduler->order[position];
        const Value *value = value_of(scheduler->recorder, lane);
        ValuePlan *plan = &scheduler->values[lane];
        for (Lane dead = freed[position]; dead; dead = scheduler->values[dead].next_freed) {
            Slot slot = scheduler->values[dead].slot;
            SlotPool *pool = slot.varies ? &scheduler->frame : &scheduler->shared;
            PUSH(scheduler->scratch, pool->free, slot.offset);
        }
        if (CODES[value->code].result == RESULT_TEXEL)
            plan->slot = slot_at(0, value);
        if (lane == ZERO || !code_has_slot(value->code))
            continue;
        plan->slot = take_slot(scheduler, value);
        if (plan->last_use < count) {
            plan->next_freed = freed[plan->last_use];
            freed[plan->last_use] = lane;
        }
    }
}

static Instruction instruction_for(const Scheduler *scheduler, Lane lane) {
    const Value *value = value_of(scheduler->recorder, lane);
    const ValuePlan *result = &scheduler->values[value->code == CODE_CARRY ? value->args[0] : lane];
    Instruction instruction = {.code = value->code,
                               .detail = value->detail,
                               .result = result->slot,
                               .is_shared = !value_varies(value),
                               .last_use = result->last_use,
                               .node = value->node};
    for (int i = 0; i < 3; i++)
        instruction.args[i] = scheduler->values[value->args[i]].slot;

    if (value->code == CODE_CARRY && value->args[2] != ONES) {
        instruction.code = CODE_SELECT;
    } else if (!CODES[value->code].has_kernel) {
        Slot source = value->code == CODE_CHANNEL ? slot_at(value->detail * SLOT_BYTES, value)
                                                  : instruction.args[value->code == CODE_CARRY];
        instruction.code = CODE_COPY;
        instruction.args[0] = source;
        instruction.args[1] = instruction.args[2];
    }
    return instruction;
}

static void write_tape(const Scheduler *scheduler, Arena *arena) {
    const Recorder *recorder = scheduler->recorder;
    Tape *tape = scheduler->tape;
    tape->code = NEW_ARRAY(arena, Instruction, tape->starts[RATE_COUNT]);
    for (int position = 0; position < tape->starts[RATE_COUNT]; position++) {
        const Value *value = value_of(recorder, scheduler->order[position]);
        if (scheduler->order[position])
            tape->code[position] = instruction_for(scheduler, scheduler->order[position]);
        if (value->rate == RATE_PIXEL)
            tape->pixel_weight += CODES[value->code].weight;
        if (value->code == CODE_CHANNEL)
            tape->code[scheduler->values[value->args[0]].position].lookup.channels |=
                1 << value->detail;
    }

    for (int id = 1; id < recorder->regions.count; id++) {
        const Region *region = region_at(scheduler, id);
        const RegionPlan *plan = &scheduler->regions[id];
        if (!plan->is_kept)
            continue;
        Instruction control = {.args = {scheduler->values[region->mask].slot},
                               .turns = plan->turns,
                               .node = region->node};
        tape->code[plan->start] = tape->code[plan->end] = control;
        tape->code[plan->start].code = CODE_ENTER;
        tape->code[plan->start].detail = plan->end + 1;
        tape->code[plan->end].code = region->node ? CODE_REPEAT : CODE_LEAVE;
        tape->code[plan->end].detail = plan->start + 1;
    }

    tape->tables = NEW_ARRAY(arena, Slot, recorder->tables.count);
    for (int at = 0; at < recorder->tables.count; at += 1 + recorder->tables.items[at])
        for (int i = at + 1; i <= at + recorder->tables.items[at]; i++)
            tape->tables[i] = scheduler->values[recorder->tables.items[i]].slot;
}

Tape *tape_schedule(Arena *arena, const Recorder *recorder, const Lane color[4], int memory_size) {
    Tape *tape = NEW(arena, Tape);
    Scheduler scheduler = {
        .scratch = recorder->arena,
        .recorder = recorder,
        .values = NEW_ARRAY(recorder->arena, ValuePlan, recorder->values.count),
        .regions = NEW_ARRAY(recorder->arena, RegionPlan, recorder->regions.count),
        .shared.size = TEXEL_SLOTS * SLOT_BYTES,
        .frame.size = TEXEL_SLOTS * SLOT_BYTES,
        .tape = tape,
    };
    find_needed(&scheduler, color);
    choose_regions(&scheduler);
    settle_loops(&scheduler);
    find_positions(&scheduler);
    find_last_uses(&scheduler, color);
    assign_bindings(&scheduler, arena);
    assign_slots(&scheduler);
    write_tape(&scheduler, arena);

    for (int i = 0; i < 4; i++)
        tape->color[i] = scheduler.values[color[i]].slot;
    tape->shared_size = scheduler.shared.size;
    tape->memory_start = scheduler.frame.size;
    tape->frame_size = scheduler.frame.size + (size_t)memory_size * SLOT_BYTES;
    return tape;
}
