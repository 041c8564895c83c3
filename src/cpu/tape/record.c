// Adding values to a recording: sharing equal ones, and placing each as early as it can run.
#include "cpu/tape/record.h"

// Each column value takes a slot in every frame; past this many, caches lose more than is won.
constexpr int MOST_COLUMN_VALUES = 1024;
// Up to this many items, a chain of selects beats looking each lane up.
constexpr int LONGEST_SELECT_CHAIN = 8;

static Region *region_of(const Recorder *recorder, int region) {
    return &recorder->regions.items[region];
}

static Lane append(Recorder *recorder, Value value) {
    if (!value.node)
        value.node = recorder->node;
    PUSH(recorder->arena, recorder->values, value);
    return recorder->values.count - 1;
}

static bool same_value(const Value *a, const Value *b) {
    return a->code == b->code && a->detail == b->detail && a->args[0] == b->args[0] &&
           a->args[1] == b->args[1] && a->args[2] == b->args[2];
}

// The table's entry for this value: an equal one, or -1.
static Lane *known_entry(const Recorder *recorder, const Value *value) {
    uint64_t hash = value->code | (uint64_t)value->detail << 8;
    for (int i = 0; i < 3; i++)
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + (uint32_t)value->args[i];
    for (uint32_t at = hash * 0x9e3779b97f4a7c15 >> 32;; at++) {
        Lane *entry = &recorder->known[at & (recorder->known_size - 1)];
        if (*entry < 0 ||
            (*entry < recorder->values.count && same_value(value_of(recorder, *entry), value)))
            return entry;
    }
}

static void remember(Recorder *recorder, Lane *entry, Lane lane) {
    recorder->known_count += *entry < 0;
    *entry = lane;
}

// Rebuilding the table also drops the entries that rewinding made stale.
static void make_room(Recorder *recorder) {
    if (recorder->known_count * 2 < recorder->known_size)
        return;
    uint32_t size = 1U << g_bit_storage(recorder->values.count * 3 + 1000);
    if (size > recorder->known_size) {
        recorder->known = NEW_ARRAY(recorder->arena, Lane, size);
        recorder->known_size = size;
    }
    memset(recorder->known, -1, recorder->known_size * sizeof(Lane));
    recorder->known_count = 0;
    for (Lane lane = 0; lane < recorder->values.count; lane++)
        if (value_of(recorder, lane)->is_pure)
            remember(recorder, known_entry(recorder, value_of(recorder, lane)), lane);
}

// The innermost open region in which the value can change.
static int home_of(const Recorder *recorder, Lane lane) {
    const Value *value = value_of(recorder, lane);
    int region = value->code == CODE_PHI ? (int)value->detail : value->region;
    while (!region_of(recorder, region)->is_open)
        region = region_of(recorder, region)->parent;
    return region;
}

// The current region, or the one just outside all the loops that leave the operands alone.
static int earliest_region(const Recorder *recorder, const Value *value) {
    int region = recorder->region;
    if (!region_of(recorder, region)->loop)
        return region;
    int depth = 0;
    for (int i = 0; i < 3; i++) {
        int own = region_of(recorder, home_of(recorder, value->args[i]))->depth;
        depth = MAX(depth, own);
    }
    for (;;) {
        const Region *loop = region_of(recorder, region_of(recorder, region)->loop);
        if (loop->depth <= depth)
            return region;
        region = loop->parent;
    }
}

Lane record_pure(Recorder *recorder, Value value) {
    make_room(recorder);
    Lane *entry = known_entry(recorder, &value);
    if (*entry >= 0 && region_of(recorder, value_of(recorder, *entry)->region)->is_open)
        return *entry;

    value.is_pure = true;
    if (value.code != CODE_CONSTANT)
        for (int i = 0; i < 3; i++)
            value.rate |= value_of(recorder, value.args[i])->rate;
    // An input has its rate, and a channel must stay beside its lookup.
    if (value.rate == RATE_COLUMN && value.code != CODE_INPUT && value.code != CODE_CHANNEL &&
        ++recorder->column_values > MOST_COLUMN_VALUES)
        value.rate = RATE_PIXEL;
    if (value.rate == RATE_PIXEL)
        value.region = earliest_region(recorder, &value);
    remember(recorder, entry, append(recorder, value));
    return *entry;
}

Lane record_fixed(Recorder *recorder, Value value) {
    value.rate = RATE_PIXEL;
    value.region = recorder->region;
    return append(recorder, value);
}

Lane record_bits(Recorder *recorder, uint32_t bits) {
    return record_pure(recorder, (Value){.code = CODE_CONSTANT, .detail = bits});
}

Lane record_float(Recorder *recorder, float number) {
    return record_bits(recorder, bits_of_number(TYPE_FLOAT, number));
}

Lane record_input(Recorder *recorder, const Node *node, int lane, Rate rate) {
    uint32_t detail = (uint32_t)node->id * 4 + lane;
    return record_pure(recorder,
                       (Value){.code = CODE_INPUT, .detail = detail, .rate = rate, .node = node});
}

Lane record_pick(Recorder *recorder, Lane index, const Lane *items, int count, int stride) {
    if (count <= LONGEST_SELECT_CHAIN) {
        Lane picked = items[0];
        for (int i = 1; i < count; i++)
            picked =
                record_select(recorder, picked, items[i * stride],
                              TEST_STEP(recorder, EQUAL, INT, index, record_bits(recorder, i)));
        return picked;
    }
    PUSH(recorder->arena, recorder->tables, count);
    Value value = {.code = CODE_PICK, .detail = recorder->tables.count, .args = {index}};
    value.rate = value_of(recorder, index)->rate;
    for (int i = 0; i < count; i++) {
        PUSH(recorder->arena, recorder->tables, items[i * stride]);
        value.rate |= value_of(recorder, items[i * stride])->rate;
    }
    return value.rate == RATE_PIXEL ? record_fixed(recorder, value) : append(recorder, value);
}

void region_open(Recorder *recorder, Lane mask, const Node *loop_or_null) {
    const Region *parent = region_of(recorder, recorder->region);
    int id = recorder->regions.count;
    PUSH(recorder->arena, recorder->regions,
         (Region){.parent = recorder->region,
                  .depth = parent->depth + 1,
                  .loop = loop_or_null ? id : parent->loop,
                  .is_open = true,
                  .mask = mask,
                  .node = loop_or_null});
    recorder->region = id;
}

void region_close(Recorder *recorder) {
    int id = recorder->region;
    region_of(recorder, id)->is_open = false;
    recorder->region = region_of(recorder, id)->parent;
    record_fixed(recorder, (Value){.code = CODE_REGION, .detail = id});
}

Lane record_phi(Recorder *recorder, Lane first) {
    return append(recorder, (Value){.code = CODE_PHI,
                                    .detail = recorder->region,
                                    .args = {first},
                                    .rate = RATE_PIXEL,
                                    .region = region_of(recorder, recorder->region)->parent});
}

bool is_current_phi(const Recorder *recorder, Lane lane) {
    const Value *value = value_of(recorder, lane);
    return value->code == CODE_PHI && (int)value->detail == recorder->region;
}

Lane record_carry(Recorder *recorder, Lane phi, Lane next, Lane mask) {
    Lane carry = record_fixed(recorder, (Value){.code = CODE_CARRY,
                                                .args = {phi, next, mask},
                                                .is_shared = value_of(recorder, phi)->is_shared});
    value_of(recorder, phi)->args[1] = carry;
    return carry;
}

void recorder_start(Recorder *recorder, Arena *arena, Mode mode) {
    *recorder = (Recorder){.arena = arena, .mode = mode};
    PUSH(arena, recorder->regions, (Region){.is_open = true, .mask = ONES});
    record_bits(recorder, 0);
    record_bits(recorder, UINT32_MAX);
}

Bookmark recorder_bookmark(const Recorder *recorder) {
    return (Bookmark){recorder->values.count, recorder->regions.count, recorder->tables.count,
                      recorder->column_values};
}

void recorder_rewind(Recorder *recorder, Bookmark bookmark) {
    recorder->values.count = bookmark.values;
    recorder->regions.count = bookmark.regions;
    recorder->tables.count = bookmark.tables;
    recorder->column_values = bookmark.column_values;
}
