// Choosing x86-64 instructions and registers; Zydis encodes them.
//
// A shader is mostly chains of dependent steps, so every instruction is written several times over,
// for vectors that do not wait for each other: groups with AVX-512, a group's halves with AVX2.
// Each of those is a way.
#ifdef SCRIM_HAS_ZYDIS
#include "cpu/generate/target.h"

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
} Site;

// A term may be in a register, a mask register and memory at once.
typedef struct {
    int vector, mask; // or NONE
    Site memory;
} Homes;

struct Target {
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

static void encode(Target *target, ZydisEncoderRequest *request) {
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    ZyanUSize length = sizeof bytes;
    request->machine_mode = ZYDIS_MACHINE_MODE_LONG_64;
    if (ZYAN_SUCCESS(ZydisEncoderEncodeInstruction(request, bytes, &length)))
        g_byte_array_append(target->code, bytes, length);
    else
        target->has_failed = true;
}

#define COUNT_OF(type, ...) (sizeof((type[]){{}, __VA_ARGS__}) / sizeof(type) - 1)
#define ENCODE(target, name, ...)                                                           \
    encode(target, &(ZydisEncoderRequest){.mnemonic = ZYDIS_MNEMONIC_##name,                \
                                          .operand_count = COUNT_OF(Argument, __VA_ARGS__), \
                                          .operands = {__VA_ARGS__}})

static Argument argument_for(const Target *target, Site site, int way) {
    int size = target->is_wide ? SLOT_BYTES : SLOT_BYTES / 2;
    int half = target->is_wide ? 0 : way * size;
    int own = site.number * target->ways + (site.is_uniform ? 0 : way);
    switch (site.kind) {
    case IN_REGISTER:
        return in_register((target->is_wide ? ZYDIS_REGISTER_ZMM0 : ZYDIS_REGISTER_YMM0) + own);
    case IN_MASK: return in_register(ZYDIS_REGISTER_K1 + own);
    case IN_FRAME: return in_memory(FRAMES[target->is_wide ? way : 0], site.number + half, size);
    case IN_SHARED: return in_memory(SLOTS, site.number + half, size);
    case IN_POOL: return in_memory(POOL, site.number, target->is_wide ? 4 : size);
    case IN_SPILL: return in_memory(SPILLS, own * size, size);
    default: return immediate(site.number);
    }
}

// One instruction, for each way. With AVX-512 a `mask` chooses the lanes that it writes.
typedef struct {
    ZydisMnemonic mnemonic;
    Site sites[4], mask;
} Operation;

static void write_way(Target *target, const Operation *operation, int way) {
    ZydisEncoderRequest request = {.mnemonic = operation->mnemonic,
                                   .allowed_encodings = target->is_wide
                                                            ? ZYDIS_ENCODABLE_ENCODING_EVEX
                                                            : ZYDIS_ENCODABLE_ENCODING_VEX};
    bool is_move = request.mnemonic == ZYDIS_MNEMONIC_VMOVAPS;
    request.evex.zeroing_mask = is_move && operation->mask.kind;
    for (int i = 0; i < 4 && operation->sites[i].kind; i++) {
        request.operands[request.operand_count++] = argument_for(target, operation->sites[i], way);
        if (!target->is_wide)
            continue;
        if (i == 0 && request.mnemonic != ZYDIS_MNEMONIC_VPMOVM2D)
            request.operands[request.operand_count++] =
                operation->mask.kind ? argument_for(target, operation->mask, way)
                                     : in_register(ZYDIS_REGISTER_K0);
        if (operation->sites[i].kind == IN_POOL && is_move)
            request.mnemonic = ZYDIS_MNEMONIC_VBROADCASTSS;
        else if (operation->sites[i].kind == IN_POOL)
            request.evex.broadcast = ZYDIS_BROADCAST_MODE_1_TO_16;
    }
    request.operands[3].reg.is4 |= request.mnemonic == ZYDIS_MNEMONIC_VBLENDVPS;
    encode(target, &request);
}

static void write_ways(Target *target, Operation operation) {
    for (int way = 0; way < (operation.sites[0].is_uniform ? 1 : target->ways); way++)
        write_way(target, &operation, way);
}

static void move(Target *target, Site to, Site from) {
    write_ways(target, (Operation){ZYDIS_MNEMONIC_VMOVAPS, .sites = {to, from}});
}

// Registers.

static const Term *term_at(const Target *target, int term) {
    return &target->block->terms[term];
}

static bool is_over(const Target *target, int term, int time) {
    return term == NONE || term_at(target, term)->last_use < time;
}

static bool is_uniform(const Target *target, int term) {
    const Term *own = term_at(target, term);
    return own->code == CODE_CONSTANT ||
           (target->is_wide && own->code == CODE_INPUT && !own->slot.varies);
}

static Site register_site(int number) {
    return (Site){.kind = IN_REGISTER, .number = number};
}

static Site mask_site(const Target *target, int term) {
    return (Site){.kind = IN_MASK, .number = target->homes[term].mask};
}

static Site slot_site(Slot slot) {
    return (Site){.kind = slot.varies ? IN_FRAME : IN_SHARED, .number = (int)slot.offset};
}

static Site pool_site(const Target *target, uint32_t bits) {
    return (Site){.kind = IN_POOL, .number = (int)pool_offset(&target->block->pool, bits)};
}

static int next_use(const Target *target, int term) {
    for (int user = target->at; user <= term_at(target, term)->last_use; user++)
        for (int i = 0; i < term_at(target, user)->arg_count; i++)
            if (term_at(target, user)->args[i] == term)
                return user;
    return INT_MAX;
}

static void spill(Target *target, int term) {
    int number = 0;
    while (!is_over(target, target->spills[number], target->at))
        number++;
    target->spills[number] = term;
    target->homes[term].memory = (Site){.kind = IN_SPILL, .number = number};
    move(target, target->homes[term].memory, register_site(target->homes[term].vector));
}

// A register whose term is last used before `time`, or else the one that is wanted latest, which is
// saved first unless memory has it already.
static int free_register(Target *target, int time) {
    int count = (target->is_wide ? MOST_REGISTERS : MOST_REGISTERS / 2) / target->ways;
    for (int number = 0; number < count; number++)
        if (is_over(target, target->vectors[number], time))
            return number;
    int victim = 0, longest = -1;
    for (int number = 0; number < count; number++) {
        int term = target->vectors[number];
        int wait =
            (next_use(target, term) - target->at) * (target->homes[term].memory.kind ? 4 : 1);
        if (wait > longest) {
            longest = wait;
            victim = number;
        }
    }
    if (!target->homes[target->vectors[victim]].memory.kind)
        spill(target, target->vectors[victim]);
    return victim;
}

static void hold(Target *target, int number, int term) {
    if (target->vectors[number] != NONE)
        target->homes[target->vectors[number]].vector = NONE;
    target->vectors[number] = term;
    target->homes[term].vector = number;
}

static bool is_loaded(const Target *target, int term) {
    return target->homes[term].vector != NONE;
}

static Site loaded(Target *target, int term) {
    const Homes *homes = &target->homes[term];
    bool was_loaded = is_loaded(target, term);
    if (!was_loaded)
        hold(target, free_register(target, target->at), term);
    Site site = {IN_REGISTER, homes->vector, is_uniform(target, term)};
    if (!was_loaded && homes->memory.kind)
        move(target, site, homes->memory);
    else if (!was_loaded)
        write_ways(target,
                   (Operation){ZYDIS_MNEMONIC_VPMOVM2D, .sites = {site, mask_site(target, term)}});
    return site;
}

// In a register or in memory, as only an instruction's last operand may be.
static Site anywhere(Target *target, int term) {
    Site memory = target->homes[term].memory;
    return is_loaded(target, term) || !memory.kind ? loaded(target, term) : memory;
}

// The register for the current term, which may be that of an operand that ends here. A uniform
// operand has to outlast the first way.
static Site result_site(Target *target) {
    const Term *term = term_at(target, target->at);
    bool may_overwrite = true;
    for (int i = 0; i < term->arg_count; i++)
        may_overwrite &= !is_uniform(target, term->args[i]) || !is_loaded(target, term->args[i]);
    hold(target, free_register(target, target->at + may_overwrite), target->at);
    return register_site(target->homes[target->at].vector);
}

// The mask register for the current term. The one in it moves to a vector if it is still wanted.
static Site result_mask(Target *target) {
    int oldest = 0;
    for (int number = 0; number < MASK_REGISTERS / target->ways; number++)
        if (is_over(target, target->masks[number], target->at) ||
            (!is_over(target, target->masks[oldest], target->at) &&
             target->masks[number] < target->masks[oldest]))
            oldest = number;
    int term = target->masks[oldest];
    if (!is_over(target, term, target->at))
        anywhere(target, term);
    if (term != NONE)
        target->homes[term].mask = NONE;
    target->masks[oldest] = target->at;
    target->homes[target->at].mask = oldest;
    return mask_site(target, target->at);
}

// Terms.

static void write_plain(Target *target, const Term *term) {
    Form form = FORMS[term->code];
    int first = term->args[0], last = term->args[term->arg_count - 1];
    if ((form.flags & COMMUTES) && !is_loaded(target, first) &&
        term_at(target, last)->code != CODE_CONSTANT) {
        first = last;
        last = term->args[0];
        form.mode = form.swapped_mode;
    }
    Operation operation = {.mnemonic =
                               term->code == CODE_COPY ? ZYDIS_MNEMONIC_VMOVAPS : form.mnemonic};
    if (target->is_wide && form.mnemonic == ZYDIS_MNEMONIC_VROUNDPS)
        operation.mnemonic = ZYDIS_MNEMONIC_VRNDSCALEPS;
    bool makes_mask = target->is_wide && (form.flags & COMPARES);
    if (makes_mask)
        operation.sites[0] = result_mask(target);

    int count = 1;
    if (term->arg_count == 2)
        operation.sites[count++] = loaded(target, first);
    operation.sites[count++] = anywhere(target, last);
    if (form.flags & HAS_MODE)
        operation.sites[count++] = (Site){.kind = IN_CODE, .number = form.mode};
    if (!makes_mask)
        operation.sites[0] = result_site(target);
    write_ways(target, operation);
}

static bool is_in_mask(const Target *target, int term) {
    return target->homes[term].mask != NONE;
}

// Writes logic whose condition is in a mask register, or returns false.
static bool write_masked(Target *target, const Term *term) {
    const int *args = term->args;
    bool commutes = term->code == CODE_AND || term->code == CODE_OR;
    int place = term->code == CODE_SELECT ? 2 : commutes && !is_in_mask(target, args[0]);
    if ((!commutes && term->code != CODE_AND_NOT && term->code != CODE_SELECT) ||
        !is_in_mask(target, args[place]))
        return false;

    Operation operation = {ZYDIS_MNEMONIC_VBLENDMPS, .mask = mask_site(target, args[place])};
    if (term->code == CODE_AND) {
        operation.mnemonic = ZYDIS_MNEMONIC_VMOVAPS;
        operation.sites[1] = anywhere(target, args[place == 0]);
    } else {
        operation.sites[1] = loaded(target, args[place == 0]);
        operation.sites[2] = term->code == CODE_SELECT
                                 ? anywhere(target, args[1])
                                 : pool_site(target, term->code == CODE_OR ? UINT32_MAX : 0);
    }
    operation.sites[0] = result_site(target);
    write_ways(target, operation);
    return true;
}

static void write_blend(Target *target, const Term *term) {
    Site if_false = loaded(target, term->args[0]), condition = loaded(target, term->args[2]);
    Site if_true = anywhere(target, term->args[1]);
    write_ways(target, (Operation){ZYDIS_MNEMONIC_VBLENDVPS,
                                   .sites = {result_site(target), if_false, if_true, condition}});
}

// How well an operand suits being overwritten: best when it ends here, next when it needs loading.
static int expendability(const Target *target, int term) {
    if (!is_loaded(target, term))
        return 1;
    return term_at(target, term)->last_use == target->at && !is_uniform(target, term) ? 2 : 0;
}

// These instructions overwrite their first operand, but take their operands in any order.
static void write_ternary(Target *target, const Term *term) {
    static const ZydisMnemonic FUSED[2][3] = {
        // By the place of the addend.
        {ZYDIS_MNEMONIC_VFMADD231PS, ZYDIS_MNEMONIC_VFMADD132PS, ZYDIS_MNEMONIC_VFMADD213PS},
        {ZYDIS_MNEMONIC_VFMSUB231PS, ZYDIS_MNEMONIC_VFMSUB132PS, ZYDIS_MNEMONIC_VFMSUB213PS},
    };
    static const int TRUTH_TABLES[3] = {0xf0, 0xcc, 0xaa};

    const int *args = term->args;
    int first = 0;
    for (int i = 1; i < 3; i++)
        if (expendability(target, args[i]) > expendability(target, args[first]))
            first = i;
    int second = (first + (is_loaded(target, args[(first + 1) % 3]) ? 1 : 2)) % 3;
    int third = 3 - first - second, places[3];
    places[first] = 0;
    places[second] = 1;
    places[third] = 2;

    Site middle = loaded(target, args[second]), last = anywhere(target, args[third]);
    Site start = anywhere(target, args[first]), result = start;
    if (expendability(target, args[first]) < 2) {
        result = register_site(free_register(target, target->at));
        move(target, result, start);
    }
    hold(target, result.number, target->at);

    Operation operation = {FUSED[term->code == CODE_RESIDUE][places[2]],
                           .sites = {result, middle, last}};
    if (term->code == CODE_SELECT) {
        int condition = TRUTH_TABLES[places[2]];
        int table = (TRUTH_TABLES[places[0]] & ~condition) | (TRUTH_TABLES[places[1]] & condition);
        operation.mnemonic = ZYDIS_MNEMONIC_VPTERNLOGD;
        operation.sites[3] = (Site){.kind = IN_CODE, .number = table};
    }
    write_ways(target, operation);
}

static void write_term(Target *target, const Term *term) {
    if (term->code == CODE_CONSTANT) {
        target->homes[target->at].memory = pool_site(target, term->bits);
    } else if (term->code == CODE_INPUT) {
        target->homes[target->at].memory = slot_site(term->slot);
    } else if (term->code == CODE_STORE) {
        move(target, slot_site(term->slot), loaded(target, term->args[0]));
        // What a block stores outlives it, so nothing else in it takes that slot.
        if (!target->homes[term->args[0]].memory.kind)
            target->homes[term->args[0]].memory = slot_site(term->slot);
    } else if (term->code == CODE_SELECT && !target->is_wide) {
        write_blend(target, term);
    } else if (!write_masked(target, term)) {
        (term->arg_count == 3 ? write_ternary : write_plain)(target, term);
    }
}

static void write_terms(Target *target) {
    memset(target->vectors, NONE, sizeof target->vectors);
    memset(target->masks, NONE, sizeof target->masks);
    memset(target->spills, NONE, sizeof target->spills);
    for (target->at = 0; target->at < target->block->count; target->at++) {
        target->homes[target->at] = (Homes){.vector = NONE, .mask = NONE};
        write_term(target, term_at(target, target->at));
    }
}

// Kernels.

void target_write_block(Target *target, const BasicBlock *block) {
    int groups = target->is_wide && !block->is_shared ? MOST_WAYS : 1;
    target->block = block;
    target->ways = target->is_wide ? groups : 2;
    if (block->is_shared) {
        write_terms(target);
        return;
    }

    ENCODE(target, MOV, in_register(NEXT), in_register(FIRST));
    int start = (int)target->code->len;
    for (int i = 0; i < groups; i++) {
        ENCODE(target, MOVSXD, in_register(FRAMES[i]), in_memory(NEXT, 4 * i, 4));
        ENCODE(target, ADD, in_register(FRAMES[i]), in_register(SLOTS));
    }
    write_terms(target);
    ENCODE(target, ADD, in_register(NEXT), immediate(4L * groups));
    ENCODE(target, CMP, in_register(NEXT), in_register(END));
    constexpr int JUMP_BYTES = 6;
    encode(target, &(ZydisEncoderRequest){
                       .mnemonic = ZYDIS_MNEMONIC_JB,
                       .branch_width = ZYDIS_BRANCH_WIDTH_32,
                       .operand_count = 1,
                       .operands = {immediate(start - (int)target->code->len - JUMP_BYTES)}});
}

uint32_t target_begin_kernel(Target *target) {
    static const uint8_t PADDING[CODE_ALIGNMENT];
    g_byte_array_append(target->code, PADDING, -target->code->len % CODE_ALIGNMENT);
    uint32_t entry = target->code->len;
    ENCODE(target, PUSH, in_register(ZYDIS_REGISTER_RBX));
    ENCODE(target, MOV, in_register(POOL), immediate((intptr_t)target->pool));
    return entry;
}

void target_end_kernel(Target *target) {
    ENCODE(target, POP, in_register(ZYDIS_REGISTER_RBX));
    ENCODE(target, VZEROUPPER);
    ENCODE(target, RET);
}

Target *target_new(Arena *arena, Arena *scratch, const Tape *tape, Kernels kernels,
                   BasicBlock *block) {
    if (kernels == KERNELS_BASELINE)
        return nullptr;
    Target *target = NEW(scratch, Target);
    target->code = arena_own(scratch, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    target->is_wide = block->has_minimum = kernels == KERNELS_AVX512;
    // Only AVX-512 can spread an operand from memory over the lanes.
    block->pool = pool_new(arena, scratch, tape, target->is_wide ? 1 : GROUP_LANES / 2);
    target->pool = block->pool.words;
    return target;
}

Bytes target_finish(Target *target) {
    return (Bytes){(const char *)target->code->data, target->has_failed ? 0 : target->code->len};
}
#endif
