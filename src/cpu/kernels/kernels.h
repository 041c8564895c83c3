// One kernel for each instruction, built for whatever the compiler targets. The file that includes
// this names the set in KERNEL_SET.
#pragma once

#include "cpu/kernels/lookups.h"
#include "cpu/kernels/pixels.h"

#define APPLY_1(function) function(a[part])
#define APPLY_2(function) function(a[part], b[part])
#define APPLY_3(function) function(a[part], b[part], c[part])

// The copies tell the compiler that no store to a slot changes the instruction or the groups.
#define PRIMITIVE(id, function, operands, ...)                                         \
    static void run_##function(const Machine *machine, const Instruction *instruction, \
                               const ActiveList *active) {                             \
        const char *slots = machine->slots;                                            \
        const Instruction own = *instruction;                                          \
        for (int i = 0, count = active->count; i < count; i++) {                       \
            uint32_t frame = active->frames[i];                                        \
            [[maybe_unused]] const Vector *a = slot_in(slots, own.args[0], frame),     \
                                          *b = slot_in(slots, own.args[1], frame),     \
                                          *c = slot_in(slots, own.args[2], frame);     \
            Vector *result = slot_in(slots, own.result, frame);                        \
            UNROLLED for (int part = 0; part < PARTS; part++) result[part] =           \
                APPLY_##operands(function);                                            \
        }                                                                              \
    }
#define COMPOSITE PRIMITIVE
#define ROUTINE(id, function, operands, ...)                                           \
    static void run_##function(const Machine *machine, const Instruction *instruction, \
                               const ActiveList *active) {                             \
        for (int i = 0; i < active->count; i++)                                        \
            function(call_for(machine, instruction, active->frames[i]));               \
    }

INLINE Call call_for(const Machine *machine, const Instruction *instruction, uint32_t frame) {
    const char *slots = machine->slots;
    return (Call){machine,
                  instruction,
                  frame,
                  slot_in(slots, instruction->result, frame),
                  slot_in(slots, instruction->args[0], frame),
                  slot_in(slots, instruction->args[1], frame),
                  slot_in(slots, instruction->args[2], frame)};
}

#include "cpu/tape/codes.def"

static void narrow(const char *slots, Slot mask, const ActiveList *from, ActiveList *kept) {
    int count = 0;
    for (int i = 0, total = from->count; i < total; i++) {
        uint32_t frame = from->frames[i];
        kept->frames[count] = frame;
        count += is_any(slot_in(slots, mask, frame));
    }
    kept->count = count;
    repeat_last(kept);
}

const KernelSet KERNEL_SET = {
    narrow,
    write_bytes,
    write_floats,
    {
#define PRIMITIVE(id, function, ...) [CODE_##id] = run_##function,
#define COMPOSITE PRIMITIVE
#define ROUTINE PRIMITIVE
#define LOOKUP PRIMITIVE
#include "cpu/tape/codes.def"
    },
};
