// A module's instructions, and what stands outside its functions: names, types and constants.
#define SPV_ENABLE_UTILITY_CODE
#include "base/limits.h"
#include "read/glsl/reader.h"

// The header defines it inline, and leaves the one outside definition to its user.
extern void SpvHasResultAndType(SpvOp, bool *, bool *);

void refuse(Reader *reader, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_take(reader->arena, g_strdup_vprintf(format, args));
    va_end(args);
    log_error(reader->unit->log, reader->builder.where, "%s", message);
    longjmp(reader->on_error, 1);
}

void move_to(Reader *reader, const Instruction *instruction) {
    reader->at = instruction;
    reader->builder.where = token_locate(reader->unit, instruction->token);
}

const Type *type_of(Reader *reader, const Instruction *instruction) {
    const Id *id = &reader->ids[instruction->type];
    if (!id->type)
        refuse(reader, "scrim does not support %s", id->unsupported);
    if (id->type->scalars > LIMIT_TYPE_SCALARS)
        refuse(reader, "%s is too large: an array or a struct may hold %d numbers",
               type_name(reader->arena, id->type), LIMIT_TYPE_SCALARS);
    return id->type;
}

static double number_of(const Instruction *constant, TypeKind kind) {
    union {
        uint32_t words[2];
        float single;
        double twice;
    } bits = {};
    memcpy(bits.words, constant->operands, constant->count * sizeof(uint32_t));
    if (kind == TYPE_FLOAT)
        return constant->count == 2 ? bits.twice : bits.single;
    return kind == TYPE_INT ? (double)(int32_t)bits.words[0] : (double)bits.words[0];
}

static Node *read_constant(Reader *reader, const Instruction *constant) {
    const Type *type = type_of(reader, constant);
    double *numbers = NEW_ARRAY(reader->arena, double, type->scalars);
    if (constant->op == SpvOpConstant)
        numbers[0] = number_of(constant, type->kind);
    else if (constant->op == SpvOpConstantTrue)
        numbers[0] = 1;
    for (int i = 0, at = 0; constant->op == SpvOpConstantComposite && i < constant->count; i++) {
        const Node *part = value_of(reader, constant->operands[i]);
        memcpy(numbers + at, part->numbers, part->type->scalars * sizeof(double));
        at += part->type->scalars;
    }
    return ir_constant(reader->program, type, numbers);
}

Node *value_of(Reader *reader, uint32_t number) {
    Id *id = &reader->ids[number];
    SpvOp op = id->definition->op;
    if (op == SpvOpVariable)
        return variable_node(reader, id);
    if (!id->node && (op == SpvOpUndef || (op >= SpvOpConstantTrue && op <= SpvOpConstantNull)))
        id->node = read_constant(reader, id->definition);
    if (!id->node)
        refuse(reader, "scrim does not support this expression");
    return id->node;
}

Node *operand(Reader *reader, int index) {
    return value_of(reader, reader->at->operands[index]);
}

static const Type *read_image(const Reader *reader, Id *image) {
    enum { SAMPLED_TYPE, DIMENSIONS, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED };
    const uint32_t *is = image->definition->operands;
    image->texture_kind = is[DIMENSIONS] == SpvDimCube ? TEXTURE_CUBE
                          : is[DIMENSIONS] == SpvDim3D ? TEXTURE_VOLUME
                                                       : TEXTURE_FLAT;
    bool is_plain = (is[DIMENSIONS] == SpvDim2D || image->texture_kind != TEXTURE_FLAT) &&
                    !is[DEPTH] && !is[ARRAYED] && !is[MULTISAMPLED] && is[SAMPLED] == 1 &&
                    id_of(reader, image->definition, SAMPLED_TYPE)->type == type_float(1);
    image->unsupported =
        is_plain ? nullptr : "textures other than sampler2D, samplerCube and sampler3D";
    return is_plain ? type_texture() : nullptr;
}

// The type of a part of an array or a struct. One that is unsupported makes the whole so.
static const Type *part_type(Id *whole, const Id *part) {
    if (part->type == type_texture())
        whole->unsupported = "textures in arrays or structs";
    else if (!part->type)
        whole->unsupported = part->unsupported;
    return part->type;
}

static const Type *read_struct(Reader *reader, Id *id) {
    const Instruction *type = id->definition;
    Field *fields = NEW_ARRAY(reader->arena, Field, type->count);
    for (int i = 0; i < type->count; i++) {
        bool is_named = i < id->field_names.count;
        fields[i].name =
            is_named ? id->field_names.items[i] : arena_format(reader->arena, "f%d", i);
        fields[i].type = part_type(id, id_of(reader, type, i));
    }
    const char *name = id->name ? id->name : "Record";
    return id->unsupported ? nullptr
                           : type_struct(reader->program->types, name, fields, type->count);
}

static const Type *read_array(Reader *reader, Id *id) {
    const Type *item = part_type(id, id_of(reader, id->definition, 0));
    const Instruction *size = id_of(reader, id->definition, 1)->definition;
    if (size->op != SpvOpConstant)
        id->unsupported = "specialization constants";
    return id->unsupported ? nullptr
                           : type_array(reader->program->types, item, (int)size->operands[0]);
}

static const Type *same_as(Id *id, const Id *other) {
    id->unsupported = other->unsupported;
    id->texture_kind = other->texture_kind;
    return other->type;
}

// Doubles are read as floats, since no browser has them.
static const Type *read_type(Reader *reader, Id *id) {
    const Instruction *type = id->definition;
    switch (type->op) {
    case SpvOpTypeVoid: return type_void();
    case SpvOpTypeBool: return type_scalar(TYPE_BOOL);
    case SpvOpTypeInt: return type_scalar(type->operands[1] ? TYPE_INT : TYPE_UINT);
    case SpvOpTypeFloat: return type_float(1);
    case SpvOpTypeVector:
        return type_vector(id_of(reader, type, 0)->type->kind, (int)type->operands[1]);
    case SpvOpTypeMatrix:
        return type_matrix((int)type->operands[1], id_of(reader, type, 0)->type->count);
    case SpvOpTypeArray: return read_array(reader, id);
    case SpvOpTypeStruct: return read_struct(reader, id);
    case SpvOpTypePointer: return same_as(id, id_of(reader, type, 1));
    case SpvOpTypeSampledImage: return same_as(id, id_of(reader, type, 0));
    case SpvOpTypeImage: return read_image(reader, id);
    default: id->unsupported = "storage buffers"; return nullptr;
    }
}

// A function's name ends with its signature in brackets.
static const char *authors_name(Reader *reader, const uint32_t *words) {
    const char *name = (const char *)words;
    if (g_str_has_prefix(name, ESCAPE))
        name += strlen(ESCAPE);
    return *name ? arena_string(reader->arena, name, strcspn(name, "(")) : nullptr;
}

static void read_name(Reader *reader, const Instruction *instruction) {
    Id *id = id_of(reader, instruction, 0);
    const char *name = (const char *)(instruction->operands + 1);
    id->is_temporary = strcmp(name, "param") == 0 || strcmp(name, "indexable") == 0;
    id->name = id->is_temporary ? nullptr : authors_name(reader, instruction->operands + 1);
}

static void read_decoration(Id *id, const uint32_t *operands) {
    if (operands[1] == SpvDecorationBuiltIn) {
        id->is_built_in = true;
        id->built_in = operands[2];
    } else if (operands[1] == SpvDecorationLocation) {
        id->location = operands[2];
    }
}

static void read_declaration(Reader *reader, const Instruction *instruction) {
    SpvOp op = instruction->op;
    if (op == SpvOpEntryPoint)
        reader->entry = id_of(reader, instruction, 1);
    else if (op == SpvOpExecutionMode &&
             instruction->operands[1] == SpvExecutionModeOriginUpperLeft)
        reader->counts_from_top = true;
    else if (op == SpvOpExecutionMode &&
             instruction->operands[1] == SpvExecutionModePixelCenterInteger)
        reader->has_whole_centres = true;
    else if (op == SpvOpName)
        read_name(reader, instruction);
    else if (op == SpvOpMemberName)
        PUSH(reader->arena, id_of(reader, instruction, 0)->field_names,
             authors_name(reader, instruction->operands + 2));
    else if (op == SpvOpDecorate)
        read_decoration(id_of(reader, instruction, 0), instruction->operands);
    else if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction)
        reader->ids[instruction->result].type =
            read_type(reader, &reader->ids[instruction->result]);
}

static void split_instructions(Reader *reader, const uint32_t *words, const uint32_t *end) {
    int token = reader->unit->entry;
    for (int length; words < end; words += length) {
        SpvOp op = words[0] & SpvOpCodeMask;
        length = (int)(words[0] >> SpvWordCountShift);
        bool has_result, has_type;
        SpvHasResultAndType(op, &has_result, &has_type);
        int skipped = 1 + has_type + has_result;
        // glslang lets a length overflow its 16 bits.
        if (length < skipped || length > end - words)
            refuse(reader, "glslang cannot compile this shader: an array or a name is too long");
        if (op == SpvOpLine)
            token = unit_token_on_line(reader->unit, (int)words[2]);
        else if (op != SpvOpNoLine)
            PUSH(reader->arena, reader->instructions,
                 (Instruction){op, has_type ? words[1] : 0, has_result ? words[1 + has_type] : 0,
                               words + skipped, length - skipped, token});
    }
}

void read_module(Reader *reader, GlslangReply spirv) {
    enum { ID_BOUND = 3, HEADER_WORDS = 5 };
    const uint32_t *words = (const uint32_t *)spirv.bytes;
    split_instructions(reader, words + HEADER_WORDS, words + spirv.size / sizeof *words);
    reader->ids = NEW_ARRAY(reader->arena, Id, words[ID_BOUND]);
    EACH (instruction, reader->instructions) {
        reader->ids[instruction->result].definition = instruction;
        read_declaration(reader, instruction);
    }
}
