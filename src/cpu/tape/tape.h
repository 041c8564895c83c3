// The tape: a program as straight runs of instructions on single numbers, each of which is carried
// out for many pixels at once.
//
// Sixteen pixels, 4 by 4, make a group. A slot holds one number for each of them, and every group
// has a frame of slots. Whatever is the same in every column of the picture is in shared slots.
#pragma once

#include "ir/expand.h"

typedef enum {
    CODE_NONE,
#define PRIMITIVE(id, ...) CODE_##id,
#define COMPOSITE PRIMITIVE
#define ROUTINE PRIMITIVE
#define LOOKUP PRIMITIVE
#define SPECIAL PRIMITIVE
#include "cpu/tape/codes.def"
    CODE_COUNT
} Code;

typedef enum {
    RESULT_NONE,
    RESULT_BITS,
    RESULT_FLOAT, // that it calculates, and so may be a new NaN
    RESULT_TEXEL, // four floats, in the texel slots
} CodeResult;

typedef struct {
    bool has_kernel;
    bool is_arithmetic; // a primitive or a formula: it touches only its operands and its result
    CodeResult result;
    int weight;
} CodeInfo;

extern const CodeInfo CODES[CODE_COUNT];

static inline bool code_has_slot(Code code) {
    return CODES[code].result == RESULT_BITS || CODES[code].result == RESULT_FLOAT;
}

constexpr int GROUP_SIDE = 4;
constexpr int GROUP_LANES = GROUP_SIDE * GROUP_SIDE;
constexpr int SLOT_BYTES = GROUP_LANES * 4;
constexpr int TEXEL_SLOTS = 4; // the first of each frame, and of the shared slots

#define UNROLLED _Pragma("GCC unroll 16")

// Lanes run quad by quad, so that derivatives never leave the narrowest vector.
static inline int lane_at(int x, int y) {
    return (y / 2 * 8) + (x / 2 * 4) + (y % 2 * 2) + (x % 2);
}

// How often a value changes. Rates combine with `|`.
typedef enum { RATE_FRAME, RATE_COLUMN, RATE_ROW, RATE_PIXEL, RATE_COUNT } Rate;

// A group finds a slot at `offset + (its frame's offset & varies)`.
typedef struct {
    uint32_t offset, varies;
} Slot;

typedef struct {
    uint8_t texture;    // its place in the program's list
    uint8_t channels;   // a bit for each that is used
    uint8_t origin;     // the program's
    bool implies_level; // by the coordinates' derivatives; the level that is given adds to that
} Lookup;

typedef struct {
    Code code;
    union {
        uint32_t detail;
        Lookup lookup;
    };
    Slot result, args[3];
    bool is_shared;   // so it runs once for all the groups
    int last_use;     // the last instruction to read the result, or INT_MAX
    int turns;        // ENTER and REPEAT: loop turns that running the body stands for
    const Node *node; // that it came from; for ENTER, its loop or nullptr
} Instruction;

// A slot that is filled before the tape runs.
typedef struct {
    Slot slot;
    const Node *node; // the position, a uniform or a texture (for its size); nullptr for a constant
    uint32_t detail;  // the node's lane, or the constant's bits
} Binding;

typedef struct {
    Instruction *code;
    int starts[RATE_COUNT + 1]; // of the instructions of each rate
    LIST(Binding) bindings;
    Slot *tables;
    Slot color[4];
    bool has_loops;
    int pixel_weight;               // of each instruction of that rate, once
    int depth;                      // of the deepest ENTER
    size_t shared_size, frame_size; // in bytes
    size_t memory_start;            // where the arrays start in a frame
    int *counters; // by the id of a node that starts a run: the address that counts its visits
    int counter_count;
} Tape;

typedef enum {
    MODE_DRAW,
    MODE_PROFILE, // counts the times that each straight run of nodes is reached
    MODE_BLAME,   // keeps every step that could make a NaN
    MODE_COUNT
} Mode;

// nullptr after an error.
const Tape *tape_build(Arena *arena, const Program *program, Mode mode, Log *log);

// Whether the node may be reached more or less often than the one before it.
static inline bool node_starts_run(const Node *node) {
    return !node->previous || OPS[node->previous->op].family == FAMILY_CONTROL;
}

static inline int texture_index(const Program *program, const Node *texture) {
    int index = 0;
    while (program->textures.items[index] != texture)
        index++;
    return index;
}

// CODE_SCALAR's detail, and back.
static inline uint32_t scalar_detail(Step step) {
    return step.op << 16 | step.kind << 8 | step.result;
}

static inline Step scalar_step(uint32_t detail) {
    return (Step){.op = detail >> 16, .kind = detail >> 8 & 255, .result = detail & 255};
}

// A number as the tape holds it, and as ir/fold.h does.
uint32_t bits_of_number(TypeKind kind, double number);
double number_of_bits(TypeKind kind, uint32_t bits);
