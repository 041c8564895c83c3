// The routines of codes.def: each works on one group, with its operands' lanes at a, b and c.
#pragma once

#include "cpu/kernels/primitives.h"
#include "cpu/machine.h"
#include "ir/fold.h"

typedef struct {
    const Machine *machine;
    const Instruction *instruction;
    uint32_t frame;
    uint32_t *result;
    const uint32_t *a, *b, *c;
} Call;

INLINE bool is_any(const void *mask) {
    Vector any = *(const Vector *)mask;
    for (int part = 1; part < PARTS; part++)
        any = bit_or(any, ((const Vector *)mask)[part]);
    return IS_ANY(any);
}

// Indexes are most often the same across a group, which turns a lookup into a copy.
INLINE bool is_uniform(const uint32_t *lanes) {
    Ints differs[PARTS];
    for (int part = 0; part < PARTS; part++)
        differs[part] = ((const Uints *)lanes)[part] != lanes[0];
    return !is_any(differs);
}

// A double holds the quotient of two 32-bit numbers closely enough to be truncated.
INLINE void divide_int(Call call) {
    for (int part = 0; part < PARTS; part++) {
        Ints a = ((const Ints *)call.a)[part], b = ((const Ints *)call.b)[part];
        b = (Ints)choose((Vector)b, bits(1), (Vector)((a == INT32_MIN) & (b == -1)));
        ((Ints *)call.result)[part] = __builtin_convertvector(
            __builtin_convertvector(a, Doubles) / __builtin_convertvector(b, Doubles), Ints);
    }
}

INLINE void divide_uint(Call call) {
    for (int part = 0; part < PARTS; part++) {
        Uints a = ((const Uints *)call.a)[part], b = ((const Uints *)call.b)[part];
        ((Uints *)call.result)[part] = __builtin_convertvector(
            __builtin_convertvector(a, Doubles) / __builtin_convertvector(b, Doubles), Uints);
    }
}

INLINE void scalar(Call call) {
    Step step = scalar_step(call.instruction->detail);
    for (int lane = 0; lane < GROUP_LANES; lane++) {
        double args[3] = {number_of_bits(step.kind, call.a[lane]),
                          number_of_bits(step.kind, call.b[lane])};
        call.result[lane] =
            bits_of_number(step.result, ir_evaluate_step(step, args, PRECISION_FLOAT));
    }
}

INLINE void copy_slot(void *to, const void *from) {
    for (int part = 0; part < PARTS; part++)
        ((Vector *)to)[part] = ((const Vector *)from)[part];
}

INLINE const uint32_t *table_item(Call call, uint32_t index) {
    return slot_in(call.machine->slots,
                   call.machine->tape->tables[call.instruction->detail + index], call.frame);
}

INLINE void pick(Call call) {
    if (is_uniform(call.a))
        copy_slot(call.result, table_item(call, call.a[0]));
    else
        for (int lane = 0; lane < GROUP_LANES; lane++)
            call.result[lane] = table_item(call, call.a[lane])[lane];
}

INLINE void load(Call call) {
    const uint32_t *memory = memory_in(call.machine, call.frame, 0);
    if (is_uniform(call.a))
        copy_slot(call.result, memory + (size_t)call.a[0] * GROUP_LANES);
    else
        for (int lane = 0; lane < GROUP_LANES; lane++)
            call.result[lane] = memory[call.a[lane] * GROUP_LANES + lane];
}

INLINE void store(Call call) {
    uint32_t *memory = memory_in(call.machine, call.frame, 0);
    if (is_uniform(call.a)) {
        Vector *place = (Vector *)(memory + (size_t)call.a[0] * GROUP_LANES);
        for (int part = 0; part < PARTS; part++)
            place[part] =
                choose(place[part], ((const Vector *)call.b)[part], ((const Vector *)call.c)[part]);
        return;
    }
    for (int lane = 0; lane < GROUP_LANES; lane++)
        if (call.c[lane])
            memory[call.a[lane] * GROUP_LANES + lane] = call.b[lane];
}

INLINE void clear(Call call) {
    memset(memory_in(call.machine, call.frame, call.a[0]), 0, (size_t)call.b[0] * SLOT_BYTES);
}

INLINE void increment(Call call) {
    Uints *counts = (Uints *)memory_in(call.machine, call.frame, call.a[0]);
    for (int part = 0; part < PARTS; part++)
        counts[part] -= ((const Uints *)call.b)[part];
}
