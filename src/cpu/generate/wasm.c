// Writing a WebAssembly module, with a function for each fused kernel. The engine chooses the
// registers. As in x86.c, each instruction is written for several ways: the vectors of a slot.
#ifdef __wasm__
#include "cpu/generate/backend.h"

constexpr int VECTOR_BYTES = 16;
constexpr int WAYS = SLOT_BYTES / VECTOR_BYTES;
constexpr int ALIGNED_TO_FOUR = 2;

// From the specification's binary format.
enum {
    WASM_LOOP = 0x03,
    WASM_END = 0x0b,
    WASM_BR_IF = 0x0d,
    WASM_LOCAL_GET = 0x20,
    WASM_LOCAL_SET = 0x21,
    WASM_LOCAL_TEE = 0x22,
    WASM_I32_LOAD = 0x28,
    WASM_NO_RESULT = 0x40,
    WASM_I32_CONST = 0x41,
    WASM_I32_LT_U = 0x49,
    WASM_I32_ADD = 0x6a,
    WASM_I32_SHL = 0x74,
    WASM_I32_SHR_S = 0x75,
    WASM_I32_SHR_U = 0x76,
    WASM_V128 = 0x7b,
    WASM_I32 = 0x7f,
    WASM_SIMD = 0xfd,
};
enum {
    SIMD_LOAD = 0x00,
    SIMD_LOAD32_SPLAT = 0x09,
    SIMD_STORE = 0x0b,
    SIMD_SHUFFLE = 0x0d,
    SIMD_EXTRACT_LANE = 0x1b,
    SIMD_REPLACE_LANE = 0x1c,
    SIMD_NEGATE = 0xe1,
};
enum {
    SECTION_TYPE = 1,
    SECTION_IMPORT = 2,
    SECTION_FUNCTION = 3,
    SECTION_EXPORT = 7,
    SECTION_CODE = 10,
};

// The parameters of a FusedKernel; then the next group's place in the list, and its frame. The
// terms' locals follow.
enum { SLOTS, FIRST, END, SPILLS, NEXT, FRAME, FIRST_VECTOR };

typedef struct {
    int opcode;
    bool swaps;       // its first two operands
    int lane_opcode;  // a shift whose count differs between lanes goes lane by lane
    uint8_t lanes[4]; // of a shuffle
} Form;

static const Form FORMS[CODE_COUNT] = {
    [CODE_SELECT] = {.opcode = 0x10b, .swaps = true}, // i32x4.relaxed_laneselect
    [CODE_AND] = {.opcode = 0x4e},
    [CODE_AND_NOT] = {.opcode = 0x4f, .swaps = true},
    [CODE_OR] = {.opcode = 0x50},
    [CODE_XOR] = {.opcode = 0x51},
    [CODE_SHIFT_LEFT] = {.opcode = 0xab, .lane_opcode = WASM_I32_SHL},
    [CODE_SHIFT_INT] = {.opcode = 0xac, .lane_opcode = WASM_I32_SHR_S},
    [CODE_SHIFT_UINT] = {.opcode = 0xad, .lane_opcode = WASM_I32_SHR_U},
    [CODE_ADD_INT] = {.opcode = 0xae},
    [CODE_SUB_INT] = {.opcode = 0xb1},
    [CODE_MUL_INT] = {.opcode = 0xb5},
    [CODE_MIN_INT] = {.opcode = 0xb6},
    [CODE_MIN_UINT] = {.opcode = 0xb7},
    [CODE_MAX_INT] = {.opcode = 0xb8},
    [CODE_MAX_UINT] = {.opcode = 0xb9},
    [CODE_EQUAL_INT] = {.opcode = 0x37},
    [CODE_GREATER_INT] = {.opcode = 0x3b},
    [CODE_TO_FLOAT] = {.opcode = 0xfa},
    [CODE_TO_INT] = {.opcode = 0x101}, // i32x4.relaxed_trunc_f32x4_s
    [CODE_ADD] = {.opcode = 0xe4},
    [CODE_SUB] = {.opcode = 0xe5},
    [CODE_MUL] = {.opcode = 0xe6},
    [CODE_DIV] = {.opcode = 0xe7},
    [CODE_MUL_ADD] = {.opcode = 0x105}, // f32x4.relaxed_madd
    [CODE_RESIDUE] = {.opcode = 0x105},
    [CODE_SQRT] = {.opcode = 0xe3},
    [CODE_LESSER] = {.opcode = 0xea, .swaps = true},  // f32x4.pmin
    [CODE_GREATER] = {.opcode = 0xeb, .swaps = true}, // f32x4.pmax
    [CODE_CEIL] = {.opcode = 0x67},
    [CODE_FLOOR] = {.opcode = 0x68},
    [CODE_TRUNC] = {.opcode = 0x69},
    [CODE_ROUND] = {.opcode = 0x6a},
    [CODE_EQUAL] = {.opcode = 0x41},
    [CODE_NOT_EQUAL] = {.opcode = 0x42},
    [CODE_LESS] = {.opcode = 0x43},
    [CODE_LESS_EQUAL] = {.opcode = 0x45},
    [CODE_QUAD_LEFT] = {.opcode = SIMD_SHUFFLE, .lanes = {0, 0, 2, 2}},
    [CODE_QUAD_RIGHT] = {.opcode = SIMD_SHUFFLE, .lanes = {1, 1, 3, 3}},
    [CODE_QUAD_TOP] = {.opcode = SIMD_SHUFFLE, .lanes = {0, 1, 0, 1}},
    [CODE_QUAD_BOTTOM] = {.opcode = SIMD_SHUFFLE, .lanes = {2, 3, 2, 3}},
};

struct Backend {
    Arena *scratch;
    GString *bodies; // of the finished functions
    int function_count;

    // For the function being written.
    GString *code;
    int vector_count;

    // For the block being written.
    const BasicBlock *block;
    int vector_of[MOST_TERMS], term_in[MOST_TERMS];
};

// Numbers and bytes.

// As LEB128.
static void put_number(GString *out, uint32_t number) {
    for (; number >= 128; number >>= 7)
        g_string_append_c(out, (char)(number | 128));
    g_string_append_c(out, (char)number);
}

static void put_sized(GString *out, const GString *contents) {
    put_number(out, contents->len);
    g_string_append_len(out, contents->str, (gssize)contents->len);
}

#define PUT(out, ...)                                                      \
    g_string_append_len(out, (const char *)(const uint8_t[]){__VA_ARGS__}, \
                        sizeof((uint8_t[]){__VA_ARGS__}))

static void put_local(GString *out, int opcode, int local) {
    PUT(out, opcode);
    put_number(out, local);
}

static void put_simd(GString *out, int opcode) {
    PUT(out, WASM_SIMD);
    put_number(out, opcode);
}

static void put_access(GString *out, int opcode, uint32_t offset) {
    put_simd(out, opcode);
    PUT(out, ALIGNED_TO_FOUR);
    put_number(out, offset);
}

// Terms.

static int local_of(const Backend *backend, int term, int way) {
    return FIRST_VECTOR + backend->vector_of[term] * WAYS + way;
}

// Constants and slots are read at each use, which costs less than the engine's spilling them.
static void push(Backend *backend, int index, int way) {
    const Term *term = &backend->block->terms[index];
    const Pool *pool = &backend->block->pool;
    GString *code = backend->code;
    if (term->code == CODE_CONSTANT) {
        PUT(code, WASM_I32_CONST, 0);
        put_access(code, SIMD_LOAD32_SPLAT, (uintptr_t)pool->words + pool_offset(pool, term->bits));
    } else if (term->code == CODE_INPUT) {
        PUT(code, WASM_LOCAL_GET, term->slot.varies ? FRAME : SLOTS);
        put_access(code, SIMD_LOAD, term->slot.offset + way * VECTOR_BYTES);
    } else {
        put_local(code, WASM_LOCAL_GET, local_of(backend, index, way));
    }
}

static void push_shift(Backend *backend, const Term *term, int way) {
    const Term *count = &backend->block->terms[term->args[1]];
    push(backend, term->args[0], way);
    if (count->code == CODE_CONSTANT) {
        PUT(backend->code, WASM_I32_CONST, count->bits % 32);
        put_simd(backend->code, FORMS[term->code].opcode);
        return;
    }
    for (int lane = 0; lane < 4; lane++) {
        for (int i = 0; i < 2; i++) {
            push(backend, term->args[i], way);
            PUT(backend->code, WASM_SIMD, SIMD_EXTRACT_LANE, lane);
        }
        PUT(backend->code, FORMS[term->code].lane_opcode, WASM_SIMD, SIMD_REPLACE_LANE, lane);
    }
}

static void push_result(Backend *backend, const Term *term, int way) {
    const Form *form = &FORMS[term->code];
    if (form->lane_opcode) {
        push_shift(backend, term, way);
        return;
    }
    for (int i = 0; i < term->arg_count; i++)
        push(backend, term->args[form->swaps && i < 2 ? 1 - i : i], way);
    if (term->code == CODE_RESIDUE)
        put_simd(backend->code, SIMD_NEGATE);
    if (form->opcode == SIMD_SHUFFLE)
        push(backend, term->args[0], way);
    if (term->code != CODE_COPY)
        put_simd(backend->code, form->opcode);
    for (int i = 0; form->opcode == SIMD_SHUFFLE && i < VECTOR_BYTES; i++)
        PUT(backend->code, form->lanes[i / 4] * 4 + i % 4);
}

// Locals are reused, since an engine's first tier clears them all at every call.
static void take_vector(Backend *backend, int term, int *used) {
    int vector = 0;
    while (vector < *used && backend->block->terms[backend->term_in[vector]].last_use > term)
        vector++;
    *used = MAX(*used, vector + 1);
    backend->vector_of[term] = vector;
    backend->term_in[vector] = term;
}

static void write_terms(Backend *backend) {
    int used = 0;
    for (int at = 0; at < backend->block->count; at++) {
        const Term *term = &backend->block->terms[at];
        if (term->arg_count && term->code != CODE_STORE)
            take_vector(backend, at, &used);
        for (int way = 0; term->arg_count && way < WAYS; way++) {
            if (term->code == CODE_STORE) {
                PUT(backend->code, WASM_LOCAL_GET, term->slot.varies ? FRAME : SLOTS);
                push(backend, term->args[0], way);
                put_access(backend->code, SIMD_STORE, term->slot.offset + way * VECTOR_BYTES);
            } else {
                push_result(backend, term, way);
                put_local(backend->code, WASM_LOCAL_SET, local_of(backend, at, way));
            }
        }
    }
    backend->vector_count = MAX(backend->vector_count, used * WAYS);
}

// Kernels.

void backend_write_block(Backend *backend, const BasicBlock *block) {
    GString *code = backend->code;
    backend->block = block;
    if (block->is_shared) {
        write_terms(backend);
        return;
    }
    PUT(code, WASM_LOCAL_GET, FIRST, WASM_LOCAL_SET, NEXT, WASM_LOOP, WASM_NO_RESULT);
    PUT(code, WASM_LOCAL_GET, NEXT, WASM_I32_LOAD, ALIGNED_TO_FOUR, 0);
    PUT(code, WASM_LOCAL_GET, SLOTS, WASM_I32_ADD, WASM_LOCAL_SET, FRAME);
    write_terms(backend);
    PUT(code, WASM_LOCAL_GET, NEXT, WASM_I32_CONST, sizeof(uint32_t), WASM_I32_ADD);
    PUT(code, WASM_LOCAL_TEE, NEXT, WASM_LOCAL_GET, END, WASM_I32_LT_U, WASM_BR_IF, 0, WASM_END);
}

uint32_t backend_begin_kernel(Backend *backend) {
    g_string_truncate(backend->code, 0);
    backend->vector_count = 0;
    return backend->function_count++;
}

void backend_end_kernel(Backend *backend) {
    g_autoptr(GString) body = g_string_new(nullptr);
    PUT(body, 2, FIRST_VECTOR - NEXT, WASM_I32);
    put_number(body, backend->vector_count);
    PUT(body, WASM_V128);
    g_string_append_len(body, backend->code->str, (gssize)backend->code->len);
    PUT(body, WASM_END);
    put_sized(backend->bodies, body);
}

Backend *backend_new(Arena *arena, Arena *scratch, const Tape *tape, Kernels, BasicBlock *block) {
    Backend *backend = NEW(scratch, Backend);
    backend->scratch = scratch;
    backend->bodies = arena_text(scratch);
    backend->code = arena_text(scratch);
    block->pool = pool_new(arena, scratch, tape, 1);
    return backend;
}

// The module.

static void put_section(GString *module, int id, int count, const char *items, size_t size) {
    g_autoptr(GString) section = g_string_new(nullptr);
    put_number(section, count);
    g_string_append_len(section, items, (gssize)size);
    PUT(module, id);
    put_sized(module, section);
}

Bytes backend_finish(Backend *backend) {
    static const char KERNEL_TYPE[] = {0x60, 4, WASM_I32, WASM_I32, WASM_I32, WASM_I32, 0};
    // A shared memory, of up to 65,536 pages.
    static const char MEMORY[] = "\3env\6memory\2\3\0\x80\x80\4";
    int count = backend->function_count;
    GString *module = arena_text(backend->scratch), *exports = arena_text(backend->scratch);
    for (int i = 0; i < count; i++) {
        const char *name = arena_format(backend->scratch, "%d", i);
        g_string_append_printf(exports, "%c%s", (int)strlen(name), name);
        PUT(exports, 0);
        put_number(exports, i);
    }

    PUT(module, 0, 'a', 's', 'm', 1, 0, 0, 0);
    put_section(module, SECTION_TYPE, 1, KERNEL_TYPE, sizeof KERNEL_TYPE);
    put_section(module, SECTION_IMPORT, 1, MEMORY, sizeof MEMORY - 1);
    put_section(module, SECTION_FUNCTION, count, NEW_ARRAY(backend->scratch, char, count), count);
    put_section(module, SECTION_EXPORT, count, exports->str, exports->len);
    put_section(module, SECTION_CODE, count, backend->bodies->str, backend->bodies->len);
    return (Bytes){module->str, module->len};
}
#endif
