// Choosing instructions and registers; Zydis encodes them.
//
// A shader is mostly chains of dependent steps, so every instruction is written twice over, for two
// vectors that do not wait for each other: two groups with AVX-512, a group's halves with AVX2.
#ifdef SCRIM_HAS_ZYDIS
#include "cpu/generate/x86.h"

#include <Zydis/Zydis.h>

constexpr int WAYS = 2;
constexpr int MOST_REGISTERS = 32 / WAYS;
constexpr int NONE = -1;

// The arguments of a StretchKernel, in the System V order, and the frames being worked on.
static const ZydisRegister SLOTS = ZYDIS_REGISTER_RDI, NEXT = ZYDIS_REGISTER_RSI,
                           END = ZYDIS_REGISTER_RDX, POOL = ZYDIS_REGISTER_RCX,
                           SPILLS = ZYDIS_REGISTER_R8;
static const ZydisRegister FRAMES[WAYS] = {ZYDIS_REGISTER_RAX, ZYDIS_REGISTER_R9};
static const ZydisRegister FRAME_OFFSETS[WAYS] = {ZYDIS_REGISTER_EAX, ZYDIS_REGISTER_R9D};

constexpr int COMMUTES = 1;
constexpr int COMPARES = 2;
constexpr int HAS_MODE = 4;

typedef struct {
    ZydisMnemonic mnemonic;
    int flags, mode;
} Form;

#define FORM(code, mnemonic, ...) [CODE_##code] = {ZYDIS_MNEMONIC_##mnemonic, __VA_ARGS__}
static const Form FORMS[CODE_COUNT] = {
    FORM(COPY, VMOVAPS, 0, 0),
    FORM(AND, VANDPS, COMMUTES, 0),
    FORM(AND_NOT, VANDNPS, 0, 0),
    FORM(OR, VORPS, COMMUTES, 0),
    FORM(XOR, VXORPS, COMMUTES, 0),
    FORM(SHIFT_LEFT, VPSLLVD, 0, 0),
    FORM(SHIFT_UINT, VPSRLVD, 0, 0),
    FORM(SHIFT_INT, VPSRAVD, 0, 0),
    FORM(ADD_INT, VPADDD, COMMUTES, 0),
    FORM(SUB_INT, VPSUBD, 0, 0),
    FORM(MUL_INT, VPMULLD, COMMUTES, 0),
    FORM(MIN_INT, VPMINSD, COMMUTES, 0),
    FORM(MAX_INT, VPMAXSD, COMMUTES, 0),
    FORM(MIN_UINT, VPMINUD, COMMUTES, 0),
    FORM(MAX_UINT, VPMAXUD, COMMUTES, 0),
    FORM(EQUAL_INT, VPCMPEQD, COMMUTES | COMPARES, 0),
    FORM(GREATER_INT, VPCMPGTD, COMPARES, 0),
    FORM(TO_FLOAT, VCVTDQ2PS, 0, 0),
    FORM(TO_INT, VCVTTPS2DQ, 0, 0),
    FORM(ADD, VADDPS, COMMUTES, 0),
    FORM(SUB, VSUBPS, 0, 0),
    FORM(MUL, VMULPS, COMMUTES, 0),
    FORM(DIV, VDIVPS, 0, 0),
    FORM(SQRT, VSQRTPS, 0, 0),
    FORM(LESSER, VMINPS, 0, 0),
    FORM(GREATER, VMAXPS, 0, 0),
    FORM(LEAST, VRANGEPS, HAS_MODE, 4),
    FORM(GREATEST, VRANGEPS, HAS_MODE, 5),
    FORM(ROUND, VROUNDPS, HAS_MODE, 8),
    FORM(FLOOR, VROUNDPS, HAS_MODE, 9),
    FORM(CEIL, VROUNDPS, HAS_MODE, 10),
    FORM(TRUNC, VROUNDPS, HAS_MODE, 11),
    FORM(EQUAL, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 0),
    FORM(LESS, VCMPPS, COMPARES | HAS_MODE, 1),
    FORM(LESS_EQUAL, VCMPPS, COMPARES | HAS_MODE, 2),
    FORM(NOT_EQUAL, VCMPPS, COMMUTES | COMPARES | HAS_MODE, 4),
    FORM(QUAD_LEFT, VPERMILPS, HAS_MODE, 0xa0),
    FORM(QUAD_RIGHT, VPERMILPS, HAS_MODE, 0xf5),
    FORM(QUAD_TOP, VPERMILPS, HAS_MODE, 0x44),
    FORM(QUAD_BOTTOM, VPERMILPS, HAS_MODE, 0xee),
};

// Where a vector is, in each of the ways.
typedef struct {
    enum { IN_REGISTER, IN_MASK, IN_SLOT, IN_POOL, IN_SPILL, IN_CODE } kind;
    int number; // a register, an offset in bytes, or an immediate value
    bool varies;
} Site;

typedef struct {
    GByteArray *code;
    const Graph *graph;
    bool is_wide;
    int at; // the term being written
    int register_count;
    int held[MOST_REGISTERS]; // the term in each register, or NONE
    int holder[MOST_TERMS];   // the register of each term, or NONE
    int spilled[MOST_TERMS];  // its slot among the spills, or NONE
    int spill_count;
} Writer;

typedef ZydisEncoderOperand Argument;

static Argument in_register(ZydisRegister name) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_REGISTER, .reg.value = name};
}

static Argument in_memory(ZydisRegister base, int offset, int size) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_MEMORY,
                      .mem = {.base = base, .displacement = offset, .size = size}};
}

static Argument immediate(int value) {
    return (Argument){.type = ZYDIS_OPERAND_TYPE_IMMEDIATE, .imm.s = value};
}

static void encode(GByteArray *code, ZydisMnemonic mnemonic, const Argument *args, int count) {
    ZydisEncoderRequest request = {
        .machine_mode = ZYDIS_MACHINE_MODE_LONG_64, .mnemonic = mnemonic, .operand_count = count};
    memcpy(request.operands, args, count * sizeof *args);
    if (mnemonic == ZYDIS_MNEMONIC_JB)
        request.branch_width = ZYDIS_BRANCH_WIDTH_32;
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    ZyanUSize length = sizeof bytes;
    if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, bytes, &length)))
        g_error("cannot encode %s", ZydisMnemonicGetString(mnemonic));
    g_byte_array_append(code, bytes, length);
}

#define COUNTED(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define ENCODE(writer, name, ...) \
    encode((writer)->code, ZYDIS_MNEMONIC_##name, COUNTED(Argument, __VA_ARGS__))

static Argument argument_for(const Writer *writer, Site site, int way) {
    int size = writer->is_wide ? SLOT_BYTES : SLOT_BYTES / 2;
    int half = writer->is_wide ? 0 : way * size;
    ZydisRegister first = writer->is_wide ? ZYDIS_REGISTER_ZMM0 : ZYDIS_REGISTER_YMM0;
    switch (site.kind) {
    case IN_REGISTER: return in_register(first + site.number * WAYS + way);
    case IN_MASK: return in_register(ZYDIS_REGISTER_K1 + way);
    case IN_POOL: return in_memory(POOL, site.number, size);
    case IN_SPILL: return in_memory(SPILLS, (site.number * WAYS + way) * size, size);
    case IN_CODE: return immediate(site.number);
    default:
        return in_memory(site.varies ? FRAMES[writer->is_wide ? way : 0] : SLOTS,
                         site.number + half, size);
    }
}

static void write_ways(const Writer *writer, ZydisMnemonic mnemonic, const Site *sites, int count) {
    for (int way = 0; way < WAYS; way++) {
        Argument args[ZYDIS_ENCODER_MAX_OPERANDS];
        int used = 0;
        for (int i = 0; i < count; i++) {
            args[used++] = argument_for(writer, sites[i], way);
            if (i == 0 && writer->is_wide && mnemonic != ZYDIS_MNEMONIC_VPMOVM2D)
                args[used++] = in_register(ZYDIS_REGISTER_K0);
        }
        if (mnemonic == ZYDIS_MNEMONIC_VBLENDVPS)
            args[3].reg.is4 = true;
        encode(writer->code, mnemonic, args, used);
    }
}

#define WRITE(writer, mnemonic, ...) write_ways(writer, mnemonic, COUNTED(Site, __VA_ARGS__))

static void move(const Writer *writer, Site to, Site from) {
    WRITE(writer, ZYDIS_MNEMONIC_VMOVAPS, to, from);
}

static const Term *term_at(const Writer *writer, int term) {
    return &writer->graph->terms[term];
}

static Site slot_site(Slot slot) {
    return (Site){IN_SLOT, (int)slot.offset, slot.varies};
}

static Site register_site(int number) {
    return (Site){.kind = IN_REGISTER, .number = number};
}

static Site site_of(const Writer *writer, int term) {
    const Term *own = term_at(writer, term);
    if (writer->holder[term] != NONE)
        return register_site(writer->holder[term]);
    if (own->code == CODE_INPUT)
        return slot_site(own->slot);
    if (own->code == CODE_CONSTANT)
        return (Site){.kind = IN_POOL, .number = (int)own->slot.offset};
    return (Site){.kind = IN_SPILL, .number = writer->spilled[term]};
}

static int next_use(const Writer *writer, int term) {
    for (int user = writer->at; user <= term_at(writer, term)->last_use; user++)
        for (int i = 0; i < term_at(writer, user)->arg_count; i++)
            if (term_at(writer, user)->args[i] == term)
                return user;
    return INT_MAX;
}

static void hold(Writer *writer, int number, int term) {
    if (writer->held[number] != NONE)
        writer->holder[writer->held[number]] = NONE;
    writer->held[number] = term;
    writer->holder[term] = number;
}

// A register whose term is last used before `time`, or else the one that is wanted latest, which is
// saved first unless memory has it already.
static int free_register(Writer *writer, int time) {
    for (int number = 0; number < writer->register_count; number++)
        if (writer->held[number] == NONE || term_at(writer, writer->held[number])->last_use < time)
            return number;
    int victim = 0, longest = -1;
    for (int number = 0; number < writer->register_count; number++) {
        int term = writer->held[number], wait = next_use(writer, term) - writer->at;
        if (!term_at(writer, term)->arg_count || writer->spilled[term] != NONE)
            wait *= 4;
        if (wait > longest) {
            longest = wait;
            victim = number;
        }
    }
    int term = writer->held[victim];
    if (term_at(writer, term)->arg_count && writer->spilled[term] == NONE) {
        writer->spilled[term] = writer->spill_count++;
        move(writer, (Site){.kind = IN_SPILL, .number = writer->spilled[term]},
             register_site(victim));
    }
    return victim;
}

static Site loaded(Writer *writer, int term) {
    if (writer->holder[term] == NONE) {
        int number = free_register(writer, writer->at);
        move(writer, register_site(number), site_of(writer, term));
        hold(writer, number, term);
    }
    return site_of(writer, term);
}

// The register for the current term, which may be that of an operand that ends here.
static Site result_site(Writer *writer) {
    hold(writer, free_register(writer, writer->at + 1), writer->at);
    return site_of(writer, writer->at);
}

// Only an instruction's last operand may be in memory.
static void write_plain(Writer *writer, const Term *term) {
    Form form = FORMS[term->code];
    int first = term->args[0], last = term->args[term->arg_count - 1];
    if ((form.flags & COMMUTES) && writer->holder[first] == NONE) {
        first = last;
        last = term->args[0];
    }
    Site sites[4];
    int count = 1;
    if (term->arg_count == 2)
        sites[count++] = loaded(writer, first);
    sites[count++] = site_of(writer, last);
    if (form.flags & HAS_MODE)
        sites[count++] = (Site){.kind = IN_CODE, .number = form.mode};

    Site result = result_site(writer), mask = {.kind = IN_MASK};
    bool makes_mask = writer->is_wide && (form.flags & COMPARES);
    sites[0] = makes_mask ? mask : result;
    if (writer->is_wide && form.mnemonic == ZYDIS_MNEMONIC_VROUNDPS)
        form.mnemonic = ZYDIS_MNEMONIC_VRNDSCALEPS;
    write_ways(writer, form.mnemonic, sites, count);
    if (makes_mask)
        WRITE(writer, ZYDIS_MNEMONIC_VPMOVM2D, result, mask);
}

static void write_blend(Writer *writer, const Term *term) {
    Site if_false = loaded(writer, term->args[0]), condition = loaded(writer, term->args[2]);
    Site if_true = site_of(writer, term->args[1]);
    Site result = result_site(writer);
    WRITE(writer, ZYDIS_MNEMONIC_VBLENDVPS, result, if_false, if_true, condition);
}

// How well an operand suits being overwritten: best when it ends here, next when it needs loading.
static int expendability(const Writer *writer, int term) {
    if (writer->holder[term] == NONE)
        return 1;
    return term_at(writer, term)->last_use == writer->at ? 2 : 0;
}

// These instructions overwrite their first operand, but take their operands in any order.
static void write_ternary(Writer *writer, const Term *term) {
    static const ZydisMnemonic FUSED[2][3] = {
        // By the place of the addend.
        {ZYDIS_MNEMONIC_VFMADD231PS, ZYDIS_MNEMONIC_VFMADD132PS, ZYDIS_MNEMONIC_VFMADD213PS},
        {ZYDIS_MNEMONIC_VFMSUB231PS, ZYDIS_MNEMONIC_VFMSUB132PS, ZYDIS_MNEMONIC_VFMSUB213PS},
    };
    static const int TRUTH_TABLES[3] = {0xf0, 0xcc, 0xaa};

    const int *args = term->args;
    int first = 0;
    for (int i = 1; i < 3; i++)
        if (expendability(writer, args[i]) > expendability(writer, args[first]))
            first = i;
    int second = (first + (writer->holder[args[(first + 1) % 3]] == NONE ? 2 : 1)) % 3;
    int third = 3 - first - second, places[3];
    places[first] = 0;
    places[second] = 1;
    places[third] = 2;

    Site middle = loaded(writer, args[second]), last = site_of(writer, args[third]);
    Site start = site_of(writer, args[first]), result = start;
    if (expendability(writer, args[first]) < 2) {
        result = register_site(free_register(writer, writer->at));
        move(writer, result, start);
    }
    hold(writer, result.number, writer->at);

    if (term->code == CODE_SELECT) {
        int condition = TRUTH_TABLES[places[2]];
        int table = (TRUTH_TABLES[places[0]] & ~condition) | (TRUTH_TABLES[places[1]] & condition);
        WRITE(writer, ZYDIS_MNEMONIC_VPTERNLOGD, result, middle, last,
              {.kind = IN_CODE, .number = table});
    } else {
        WRITE(writer, FUSED[term->code == CODE_RESIDUE][places[2]], result, middle, last);
    }
}

static void write_terms(Writer *writer) {
    memset(writer->held, NONE, sizeof writer->held);
    memset(writer->holder, NONE, sizeof writer->holder);
    memset(writer->spilled, NONE, sizeof writer->spilled);
    for (writer->at = 0; writer->at < writer->graph->count; writer->at++) {
        const Term *term = term_at(writer, writer->at);
        if (term->code == CODE_STORE)
            move(writer, slot_site(term->slot), loaded(writer, term->args[0]));
        else if (term->code == CODE_SELECT && !writer->is_wide)
            write_blend(writer, term);
        else if (term->arg_count == 3)
            write_ternary(writer, term);
        else if (term->arg_count)
            write_plain(writer, term);
    }
}

void x86_write(GByteArray *code, const Graph *graph, bool is_wide) {
    constexpr int JUMP_BYTES = 6;
    Writer own = {.code = code, .graph = graph, .is_wide = is_wide}, *writer = &own;
    own.register_count = is_wide ? MOST_REGISTERS : MOST_REGISTERS / 2;
    int groups = is_wide ? WAYS : 1, start = (int)code->len;
    for (int i = 0; i < groups; i++) {
        ENCODE(writer, MOV, in_register(FRAME_OFFSETS[i]), in_memory(NEXT, 4 * i, 4));
        ENCODE(writer, ADD, in_register(FRAMES[i]), in_register(SLOTS));
    }
    write_terms(writer);
    ENCODE(writer, ADD, in_register(NEXT), immediate(4 * groups));
    ENCODE(writer, CMP, in_register(NEXT), in_register(END));
    ENCODE(writer, JB, immediate(start - (int)code->len - JUMP_BYTES));
    encode(code, ZYDIS_MNEMONIC_VZEROUPPER, &(Argument){}, 0);
    encode(code, ZYDIS_MNEMONIC_RET, &(Argument){}, 0);
}
#endif
