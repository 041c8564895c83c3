// Choosing x86-64 instructions and registers; Zydis encodes them.
//
// A shader is mostly chains of dependent steps, so every instruction is written several times over,
// for vectors that do not wait for each other: groups with AVX-512, a group's halves with AVX2.
// Each of those is a way.
#ifdef SCRIM_HAS_ZYDIS
#include "cpu/generate/backend.h"

#include <Zydis/Zydis.h>

constexpr int MOST_REGISTERS = 32;
constexpr int MASK_REGISTERS = 7;
constexpr int CODE_ALIGNMENT = 64;
constexpr int NONE = -1;

// The arguments of a FusedKernel, in the System V order; then the pool, the next group's place in
// the list, and the frames being worked on.
static const ZydisRegister SLOTS = ZYDIS_REGISTER_RDI, FIRST = ZYDIS_REGISTER_RSI,
                           END = ZYDIS_REGISTER_RDX, SPILLS = ZYDIS_REGISTER_RCX,
                           POOL = ZYDIS_REGISTER_R8, NEXT = ZYDIS_REGISTER_R9;
static const ZydisRegister FRAMES[MOST_WAYS] = {ZYDIS_REGISTER_RAX, ZYDIS_REGISTER_R10,
                                                ZYDIS_REGISTER_R11, ZYDIS_REGISTER_RBX};

constexpr int COMMUTES = 1;
constexpr int COMPARES = 2;
constexpr int HAS_MODE = 4;

// `swapped_mode` stands for `mode` when the operands change places.
typedef struct {
    ZydisMnemonic mnemonic;
    int flags, mode, swapped_mode;
} Form;

#define FORM(code, name, ...) [CODE_##code] = {.mnemonic = ZYDIS_MNEMONIC_##name, __VA_ARGS__}
static const Form FORMS[CODE_COUNT] = {
    FORM(AND, VANDPS, COMMUTES),
    FORM(AND_NOT, VANDNPS),
    FORM(OR, VORPS, COMMUTES),
    FORM(XOR, VXORPS, COMMUTES),
    FORM(SHIFT_LEFT, VPSLLVD),
    FORM(SHIFT_UINT, VPSRLVD),
    FORM(SHIFT_INT, VPSRAVD),
    FORM(ADD_INT, VPADDD, COMMUTES),
    FORM(SUB_INT, VPSUBD),
    FORM(MUL_INT, VPMULLD, COMMUTES),
    FORM(MIN_INT, VPMINSD, COMMUTES),
    FORM(MAX_INT, VPMAXSD, COMMUTES),
    FORM(MIN_UINT, VPMINUD, COMMUTES),
    FORM(MAX_UINT, VPMAXUD, COMMUTES),
    FORM(EQUAL_INT, VPCMPEQD, COMMUTES | COMPARES),
    FORM(GREATER_INT, VPCMPGTD, COMPARES),
    FORM(TO_FLOAT, VCVTDQ2PS),
    FORM(TO_INT, VCVTTPS2DQ),
    FORM(ADD, VADDPS, COMMUTES),
    FORM(SUB, VSUBPS),
    FORM(MUL, VMULPS, COMMUTES),
    FORM(DIV, VDIVPS),
    FORM(SQRT, VSQRTPS),
    FORM(LESSER, VMINPS),
    FORM(GREATER, VMAXPS),
    FORM(LEAST, VRANGEPS, COMMUTES | HAS_MODE, 4, 4),
    FORM(GREATEST, VRANGEPS, COMMUTES | HAS_MODE, 5, 5),
    FORM(ROUND, VROUNDPS, HAS_MODE, 8),
    FORM(FLOOR, VROUNDPS, HAS_MODE, 9),
    FORM(CEIL, VROUNDPS, HAS_MODE, 10),
    FORM(TRUNC, VROUNDPS, HAS_MODE, 11),
    FORM(EQUAL, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 0, 0),
    FORM(LESS, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 1, 14),
    FORM(LESS_EQUAL, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 2, 13),
    FORM(NOT_EQUAL, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 4, 4),
    FORM(QUAD_LEFT, VPERMILPS, HAS_MODE, 0xa0),
    FORM(QUAD_RIGHT, VPERMILPS, HAS_MODE, 0xf5),
    FORM(QUAD_TOP, VPERMILPS, HAS_MODE, 0x44),
    FORM(QUAD_BOTTOM, VPERMILPS, HAS_MODE, 0xee),
};

// Where a vector is.
typedef struct {
    enum {
        NOWHERE_YET,
        IN_REGISTER,
        IN_MASK,
        IN_FRAME,
        IN_SHARED,
        IN_POOL,
        IN_SPILL,
        IN_CODE
    } kind;
    int number;      // a register, an offset in bytes, or an immediate value
    bool is_uniform; // the first way's register serves them all
} Storage;

// A term may be in a register, a mask register and memory at once.
typedef struct {
    int vector, mask; // or NONE
    Storage memory;
} Homes;

struct Backend {
    GByteArray *code;
    const uint32_t *pool;
    bool is_wide, has_failed;

    // For the block being written.
    const BasicBlock *block;
    int ways, at;
    int vectors[MOST_REGISTERS], masks[MASK_REGISTERS], spills[MOST_TERMS]; // terms, or NONE
    Homes homes[MOST_TERMS];
};

// Instructions.

typedef ZydisEncoderOperand Argument;

static Argument in_register(ZydisRegister name) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_REGISTER, .reg.value = name};
}

static Argument in_memory(ZydisRegister base, int offset, int size) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_MEMORY,
                      .mem = {.base = base, .displacement = offset, .size = size}};
}

static Argument immediate(int64_t value) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_IMMEDIATE, .imm.s = value};
}

static void encode(Backend *backend, ZydisEncoderRequest *request) {
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    ZyanUSize length = sizeof bytes;
    request->machine_mode = ZYDIS_MACHINE_MODE_LONG_64;
    if (ZYAN_SUCCESS(ZydisEncoderEncodeInstruction(request, bytes, &length)))
        g_byte_array_append(backend->code, bytes, length);
    else
        backend->has_failed = true;
}

#define COUNT_OF(type, ...) (sizeof((type[]){{}, __VA_ARGS__}) / sizeof(type) - 1)
#define ENCODE(backend, name, ...)                                                           \
    encode(backend, &(ZydisEncoderRequest){.mnemonic = ZYDIS_MNEMONIC_##name,                \
                                           .operand_count = COUNT_OF(Argument, __VA_ARGS__), \
                                           .operands = {__VA_ARGS__}})

static Argument argument_for(const Backend *backend, Storage storage, int way) {
    int size = backend->is_wide ? SLOT_BYTES : SLOT_BYTES / 2;
    int half = backend->is_wide ? 0 : way * size;
    int own = storage.number * backend->ways + (storage.is_uniform ? 0 : way);
    switch (storage.kind) {
    case IN_REGISTER:
        return in_register((backend->is_wide ? ZYDIS_REGISTER_ZMM0 : ZYDIS_REGISTER_YMM0) + own);
    case IN_MASK: return in_register(ZYDIS_REGISTER_K1 + own);
    case IN_FRAME:
        return in_memory(FRAMES[backend->is_wide ? way : 0], storage.number + half, size);
    case IN_SHARED: return in_memory(SLOTS, storage.number + half, size);
    case IN_POOL: return in_memory(POOL, storage.number, backend->is_wide ? 4 : size);
    case IN_SPILL: return in_memory(SPILLS, own * size, size);
    default: return immediate(storage.number);
    }
}

// One instruction, for each way. With AVX-512 a `mask` chooses the lanes that it writes.
typedef struct {
    ZydisMnemonic mnemonic;
    Storage operands[4], mask;
} Operation;

static void write_way(Backend *backend, const Operation *operation, int way) {
    ZydisEncoderRequest request = {.mnemonic = operation->mnemonic,
                                   .allowed_encodings = backend->is_wide
                                                            ? ZYDIS_ENCODABLE_ENCODING_EVEX
                                                            : ZYDIS_ENCODABLE_ENCODING_VEX};
    bool is_move = request.mnemonic == ZYDIS_MNEMONIC_VMOVAPS;
    request.evex.zeroing_mask = is_move && operation->mask.kind;
    for (int i = 0; i < 4 && operation->operands[i].kind; i++) {
        request.operands[request.operand_count++] =
            argument_for(backend, operation->operands[i], way);
        if (!backend->is_wide)
            continue;
        if (i == 0 && request.mnemonic != ZYDIS_MNEMONIC_VPMOVM2D)
            request.operands[request.operand_count++] =
                operation->mask.kind ? argument_for(backend, operation->mask, way)
                                     : in_register(ZYDIS_REGISTER_K0);
        if (operation->operands[i].kind == IN_POOL && is_move)
            request.mnemonic = ZYDIS_MNEMONIC_VBROADCASTSS;
        else if (operation->operands[i].kind == IN_POOL)
            request.evex.broadcast = ZYDIS_BROADCAST_MODE_1_TO_16;
    }
    request.operands[3].reg.is4 |= request.mnemonic == ZYDIS_MNEMONIC_VBLENDVPS;
    encode(backend, &request);
}

static void write_ways(Backend *backend, Operation operation) {
    for (int way = 0; way < (operation.operands[0].is_uniform ? 1 : backend->ways); way++)
        write_way(backend, &operation, way);
}

static void move(Backend *backend, Storage to, Storage from) {
    write_ways(backend, (Operation){ZYDIS_MNEMONIC_VMOVAPS, .operands = {to, from}});
}

// Registers.

static const Term *term_at(const Backend *backend, int term) {
    return &backend->block->terms[term];
}

static bool is_over(const Backend *backend, int term, int time) {
    return term == NONE || term_at(backend, term)->last_use < time;
}

static bool is_uniform(const Backend *backend, int term) {
    const Term *own = term_at(backend, term);
    return own->code == CODE_CONSTANT ||
           (backend->is_wide && own->code == CODE_INPUT && !own->slot.varies);
}

static Storage register_storage(int number) {
    return (Storage){.kind = IN_REGISTER, .number = number};
}

static Storage mask_storage(const Backend *backend, int term) {
    return (Storage){.kind = IN_MASK, .number = backend->homes[term].mask};
}

static Storage slot_storage(Slot slot) {
    return (Storage){.kind = slot.varies ? IN_FRAME : IN_SHARED, .number = (int)slot.offset};
}

static Storage pool_storage(const Backend *backend, uint32_t bits) {
    return (Storage){.kind = IN_POOL, .number = (int)pool_offset(&backend->block->pool, bits)};
}

static int next_use(const Backend *backend, int term) {
    for (int user = backend->at; user <= term_at(backend, term)->last_use; user++)
        for (int i = 0; i < term_at(backend, user)->arg_count; i++)
            if (term_at(backend, user)->args[i] == term)
                return user;
    return INT_MAX;
}

static void spill(Backend *backend, int term) {
    int number = 0;
    while (!is_over(backend, backend->spills[number], backend->at))
        number++;
    backend->spills[number] = term;
    backend->homes[term].memory = (Storage){.kind = IN_SPILL, .number = number};
    move(backend, backend->homes[term].memory, register_storage(backend->homes[term].vector));
}

// A register whose term is last used before `time`, or else the one that is wanted latest, which is
// saved first unless memory has it already.
static int free_register(Backend *backend, int time) {
    int count = (backend->is_wide ? MOST_REGISTERS : MOST_REGISTERS / 2) / backend->ways;
    for (int number = 0; number < count; number++)
        if (is_over(backend, backend->vectors[number], time))
            return number;
    int victim = 0, longest = -1;
    for (int number = 0; number < count; number++) {
        int term = backend->vectors[number];
        int wait =
            (next_use(backend, term) - backend->at) * (backend->homes[term].memory.kind ? 4 : 1);
        if (wait > longest) {
            longest = wait;
            victim = number;
        }
    }
    if (!backend->homes[backend->vectors[victim]].memory.kind)
        spill(backend, backend->vectors[victim]);
    return victim;
}

static void hold(Backend *backend, int number, int term) {
    if (backend->vectors[number] != NONE)
        backend->homes[backend->vectors[number]].vector = NONE;
    backend->vectors[number] = term;
    backend->homes[term].vector = number;
}

static bool is_loaded(const Backend *backend, int term) {
    return backend->homes[term].vector != NONE;
}

static Storage loaded(Backend *backend, int term) {
    const Homes *homes = &backend->homes[term];
    bool was_loaded = is_loaded(backend, term);
    if (!was_loaded)
        hold(backend, free_register(backend, backend->at), term);
    Storage storage = {IN_REGISTER, homes->vector, is_uniform(backend, term)};
    if (!was_loaded && homes->memory.kind)
        move(backend, storage, homes->memory);
    else if (!was_loaded)
        write_ways(backend, (Operation){ZYDIS_MNEMONIC_VPMOVM2D,
                                        .operands = {storage, mask_storage(backend, term)}});
    return storage;
}

// In a register or in memory, as only an instruction's last operand may be.
static Storage anywhere(Backend *backend, int term) {
    Storage memory = backend->homes[term].memory;
    return is_loaded(backend, term) || !memory.kind ? loaded(backend, term) : memory;
}

// The register for the current term, which may be that of an operand that ends here. A uniform
// operand has to outlast the first way.
static Storage result_storage(Backend *backend) {
    const Term *term = term_at(backend, backend->at);
    bool may_overwrite = true;
    for (int i = 0; i < term->arg_count; i++)
        may_overwrite &= !is_uniform(backend, term->args[i]) || !is_loaded(backend, term->args[i]);
    hold(backend, free_register(backend, backend->at + may_overwrite), backend->at);
    return register_storage(backend->homes[backend->at].vector);
}

// The mask register for the current term. The one in it moves to a vector if it is still wanted.
static Storage result_mask(Backend *backend) {
    int oldest = 0;
    for (int number = 0; number < MASK_REGISTERS / backend->ways; number++)
        if (is_over(backend, backend->masks[number], backend->at) ||
            (!is_over(backend, backend->masks[oldest], backend->at) &&
             backend->masks[number] < backend->masks[oldest]))
            oldest = number;
    int term = backend->masks[oldest];
    if (!is_over(backend, term, backend->at))
        anywhere(backend, term);
    if (term != NONE)
        backend->homes[term].mask = NONE;
    backend->masks[oldest] = backend->at;
    backend->homes[backend->at].mask = oldest;
    return mask_storage(backend, backend->at);
}

// Terms.

static void write_plain(Backend *backend, const Term *term) {
    Form form = FORMS[term->code];
    int first = term->args[0], last = term->args[term->arg_count - 1];
    if ((form.flags & COMMUTES) && !is_loaded(backend, first) &&
        term_at(backend, last)->code != CODE_CONSTANT) {
        first = last;
        last = term->args[0];
        form.mode = form.swapped_mode;
    }
    Operation operation = {.mnemonic =
                               term->code == CODE_COPY ? ZYDIS_MNEMONIC_VMOVAPS : form.mnemonic};
    if (backend->is_wide && form.mnemonic == ZYDIS_MNEMONIC_VROUNDPS)
        operation.mnemonic = ZYDIS_MNEMONIC_VRNDSCALEPS;
    bool makes_mask = backend->is_wide && (form.flags & COMPARES);
    if (makes_mask)
        operation.operands[0] = result_mask(backend);

    int count = 1;
    if (term->arg_count == 2)
        operation.operands[count++] = loaded(backend, first);
    operation.operands[count++] = anywhere(backend, last);
    if (form.flags & HAS_MODE)
        operation.operands[count++] = (Storage){.kind = IN_CODE, .number = form.mode};
    if (!makes_mask)
        operation.operands[0] = result_storage(backend);
    write_ways(backend, operation);
}

static bool is_in_mask(const Backend *backend, int term) {
    return backend->homes[term].mask != NONE;
}

// Writes logic whose condition is in a mask register, or returns false.
static bool write_masked(Backend *backend, const Term *term) {
    const int *args = term->args;
    bool commutes = term->code == CODE_AND || term->code == CODE_OR;
    int place = term->code == CODE_SELECT ? 2 : commutes && !is_in_mask(backend, args[0]);
    if ((!commutes && term->code != CODE_AND_NOT && term->code != CODE_SELECT) ||
        !is_in_mask(backend, args[place]))
        return false;

    Operation operation = {ZYDIS_MNEMONIC_VBLENDMPS, .mask = mask_storage(backend, args[place])};
    if (term->code == CODE_AND) {
        operation.mnemonic = ZYDIS_MNEMONIC_VMOVAPS;
        operation.operands[1] = anywhere(backend, args[place == 0]);
    } else {
        operation.operands[1] = loaded(backend, args[place == 0]);
        operation.operands[2] = term->code == CODE_SELECT
                                    ? anywhere(backend, args[1])
                                    : pool_storage(backend, term->code == CODE_OR ? UINT32_MAX : 0);
    }
    operation.operands[0] = result_storage(backend);
    write_ways(backend, operation);
    return true;
}

static void write_blend(Backend *backend, const Term *term) {
    Storage if_false = loaded(backend, term->args[0]), condition = loaded(backend, term->args[2]);
    Storage if_true = anywhere(backend, term->args[1]);
    write_ways(backend,
               (Operation){ZYDIS_MNEMONIC_VBLENDVPS,
                           .operands = {result_storage(backend), if_false, if_true, condition}});
}

// How well an operand suits being overwritten: best when it ends here, next when it needs loading.
static int expendability(const Backend *backend, int term) {
    if (!is_loaded(backend, term))
        return 1;
    return term_at(backend, term)->last_use == backend->at && !is_uniform(backend, term) ? 2 : 0;
}

// These instructions overwrite their first operand, but take their operands in any order.
static void write_ternary(Backend *backend, const Term *term) {
    static const ZydisMnemonic FUSED[2][3] = {
        // By the place of the addend.
        {ZYDIS_MNEMONIC_VFMADD231PS, ZYDIS_MNEMONIC_VFMADD132PS, ZYDIS_MNEMONIC_VFMADD213PS},
        {ZYDIS_MNEMONIC_VFMSUB231PS, ZYDIS_MNEMONIC_VFMSUB132PS, ZYDIS_MNEMONIC_VFMSUB213PS},
    };
    static const int TRUTH_TABLES[3] = {0xf0, 0xcc, 0xaa};

    const int *args = term->args;
    int first = 0;
    for (int i = 1; i < 3; i++)
        if (expendability(backend, args[i]) > expendability(backend, args[first]))
            first = i;
    int second = (first + (is_loaded(backend, args[(first + 1) % 3]) ? 1 : 2)) % 3;
    int third = 3 - first - second, places[3];
    places[first] = 0;
    places[second] = 1;
    places[third] = 2;

    Storage middle = loaded(backend, args[second]), last = anywhere(backend, args[third]);
    Storage start = anywhere(backend, args[first]), result = start;
    if (expendability(backend, args[first]) < 2) {
        result = register_storage(free_register(backend, backend->at));
        move(backend, result, start);
    }
    hold(backend, result.number, backend->at);

    Operation operation = {FUSED[term->code == CODE_RESIDUE][places[2]],
                           .operands = {result, middle, last}};
    if (term->code == CODE_SELECT) {
        int condition = TRUTH_TABLES[places[2]];
        int table = (TRUTH_TABLES[places[0]] & ~condition) | (TRUTH_TABLES[places[1]] & condition);
        operation.mnemonic = ZYDIS_MNEMONIC_VPTERNLOGD;
        operation.operands[3] = (Storage){.kind = IN_CODE, .number = table};
    }
    write_ways(backend, operation);
}

static void write_term(Backend *backend, const Term *term) {
    if (term->code == CODE_CONSTANT) {
        backend->homes[backend->at].memory = pool_storage(backend, term->bits);
    } else if (term->code == CODE_INPUT) {
        backend->homes[backend->at].memory = slot_storage(term->slot);
    } else if (term->code == CODE_STORE) {
        move(backend, slot_storage(term->slot), loaded(backend, term->args[0]));
        // What a block stores outlives it, so nothing else in it takes that slot.
        if (!backend->homes[term->args[0]].memory.kind)
            backend->homes[term->args[0]].memory = slot_storage(term->slot);
    } else if (term->code == CODE_SELECT && !backend->is_wide) {
        write_blend(backend, term);
    } else if (!write_masked(backend, term)) {
        (term->arg_count == 3 ? write_ternary : write_plain)(backend, term);
    }
}

static void write_terms(Backend *backend) {
    memset(backend->vectors, NONE, sizeof backend->vectors);
    memset(backend->masks, NONE, sizeof backend->masks);
    memset(backend->spills, NONE, sizeof backend->spills);
    for (backend->at = 0; backend->at < backend->block->count; backend->at++) {
        backend->homes[backend->at] = (Homes){.vector = NONE, .mask = NONE};
        write_term(backend, term_at(backend, backend->at));
    }
}

// Kernels.

void backend_write_block(Backend *backend, const BasicBlock *block) {
    int groups = backend->is_wide && !block->is_shared ? MOST_WAYS : 1;
    backend->block = block;
    backend->ways = backend->is_wide ? groups : 2;
    if (block->is_shared) {
        write_terms(backend);
        return;
    }

    ENCODE(backend, MOV, in_register(NEXT), in_register(FIRST));
    int start = (int)backend->code->len;
    for (int i = 0; i < groups; i++) {
        ENCODE(backend, MOVSXD, in_register(FRAMES[i]), in_memory(NEXT, 4 * i, 4));
        ENCODE(backend, ADD, in_register(FRAMES[i]), in_register(SLOTS));
    }
    write_terms(backend);
    ENCODE(backend, ADD, in_register(NEXT), immediate(4L * groups));
    ENCODE(backend, CMP, in_register(NEXT), in_register(END));
    constexpr int JUMP_BYTES = 6;
    encode(backend, &(ZydisEncoderRequest){
                        .mnemonic = ZYDIS_MNEMONIC_JB,
                        .branch_width = ZYDIS_BRANCH_WIDTH_32,
                        .operand_count = 1,
                        .operands = {immediate(start - (int)backend->code->len - JUMP_BYTES)}});
}

uint32_t backend_begin_kernel(Backend *backend) {
    static const uint8_t PADDING[CODE_ALIGNMENT];
    g_byte_array_append(backend->code, PADDING, -backend->code->len % CODE_ALIGNMENT);
    uint32_t entry = backend->code->len;
    ENCODE(backend, PUSH, in_register(ZYDIS_REGISTER_RBX));
    ENCODE(backend, MOV, in_register(POOL), immediate((intptr_t)backend->pool));
    return entry;
}

void backend_end_kernel(Backend *backend) {
    ENCODE(backend, POP, in_register(ZYDIS_REGISTER_RBX));
    ENCODE(backend, VZEROUPPER);
    ENCODE(backend, RET);
}

Backend *backend_new(Arena *arena, Arena *scratch, const Tape *tape, Kernels kernels,
                     BasicBlock *block) {
    if (kernels == KERNELS_BASELINE)
        return nullptr;
    Backend *backend = NEW(scratch, Backend);
    backend->code = arena_own(scratch, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    backend->is_wide = block->has_minimum = kernels == KERNELS_AVX512;
    // Only AVX-512 can spread an operand from memory over the lanes.
    block->pool = pool_new(arena, scratch, tape, backend->is_wide ? 1 : GROUP_LANES / 2);
    backend->pool = block->pool.words;
    return backend;
}

Bytes backend_finish(Backend *backend) {
    return (Bytes){(const char *)backend->code->data, backend->has_failed ? 0 : backend->code->len};
}
#endif
