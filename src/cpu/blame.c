// Following each NaN from the instruction that made it to the colour.
#include <math.h>

#include "cpu/machine.h"

typedef union {
    uint32_t bits[GROUP_LANES];
    float numbers[GROUP_LANES];
} Lanes;

// The operand that settles a logical result by itself, or -1.
static int deciding_operand(Code code, const uint32_t args[3], const uint32_t causes[3]) {
    uint32_t decisive[2] = {code == CODE_AND ? 0 : UINT32_MAX, code == CODE_OR ? UINT32_MAX : 0};
    for (int i = 0; i < 2; i++)
        if (!causes[i] && args[i] == decisive[i])
            return i;
    return -1;
}

static uint32_t inherited_cause(Code code, const uint32_t args[3], const uint32_t causes[3]) {
    if (code == CODE_SELECT)
        return causes[2] ? causes[2] : causes[args[2] != 0];
    bool is_logical = code == CODE_AND || code == CODE_AND_NOT || code == CODE_OR;
    if (is_logical && deciding_operand(code, args, causes) >= 0)
        return 0;
    return causes[0] ? causes[0] : causes[1] ? causes[1] : causes[2];
}

// Moves the causes of the numbers that an instruction moves; returns that of a number it reads.
static uint32_t moved_cause(const Machine *machine, const Instruction *instruction, uint32_t frame,
                            int lane, const uint32_t args[3], const uint32_t causes[3]) {
    uint32_t shadow = frame + machine->blame_start;
    switch (instruction->code) {
    case CODE_PICK: {
        Slot item = machine->tape->tables[instruction->detail + args[0]];
        return ((uint32_t *)slot_in(machine->slots + machine->blame_start, item, frame))[lane];
    }
    case CODE_LOAD: return memory_in(machine, shadow, args[0])[lane];
    case CODE_STORE:
        if (args[2])
            memory_in(machine, shadow, args[0])[lane] = causes[1];
        return 0;
    case CODE_CLEAR:
        for (uint32_t i = 0; i < args[1]; i++)
            memory_in(machine, shadow, args[0] + i)[lane] = 0;
        return 0;
    case CODE_SAMPLE:
    case CODE_FETCH: {
        Lanes *texel = slot_in(machine->slots + machine->blame_start, instruction->result, frame);
        for (int i = 0; i < TEXEL_SLOTS; i++)
            texel[i].bits[lane] = causes[0] ? causes[0] : causes[1];
        return 0;
    }
    default: return 0;
    }
}

// The lane that a lane's operands are read from.
static int source_lane(Code code, int lane) {
    switch (code) {
    case CODE_QUAD_LEFT: return lane & ~1;
    case CODE_QUAD_RIGHT: return lane | 1;
    case CODE_QUAD_TOP: return lane & ~2;
    case CODE_QUAD_BOTTOM: return lane | 2;
    default: return lane;
    }
}

static void blame_group(const Machine *machine, const Instruction *instruction, uint32_t frame) {
    const char *shadow = machine->slots + machine->blame_start;
    Code code = instruction->code;
    Lanes inherited;
    for (int lane = 0; lane < GROUP_LANES; lane++) {
        uint32_t args[3], causes[3];
        int source = source_lane(code, lane);
        for (int i = 0; i < 3; i++) {
            args[i] = ((Lanes *)slot_in(machine->slots, instruction->args[i], frame))->bits[source];
            causes[i] = ((Lanes *)slot_in(shadow, instruction->args[i], frame))->bits[source];
        }
        uint32_t moved = moved_cause(machine, instruction, frame, lane, args, causes);
        inherited.bits[lane] = moved ? moved : inherited_cause(code, args, causes);
    }

    machine->kernels->kernels[code](machine, instruction, &(ActiveList){1, {frame}});
    if (!code_has_slot(code))
        return;
    const Lanes *result = slot_in(machine->slots, instruction->result, frame);
    for (int lane = 0; lane < GROUP_LANES && CODES[code].result == RESULT_FLOAT; lane++)
        if (!inherited.bits[lane] && isnan(result->numbers[lane]))
            inherited.bits[lane] = 1 + (instruction - machine->tape->code);
    *(Lanes *)slot_in(shadow, instruction->result, frame) = inherited;
}

void blame_run(const Machine *machine, const Instruction *instruction, const ActiveList *active) {
    for (int i = 0; i < active->count; i++)
        blame_group(machine, instruction, active->frames[i]);
}
