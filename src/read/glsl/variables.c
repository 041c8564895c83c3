// Variables, and the loads and stores that reach them.
#include "ir/fold.h"
#include "read/glsl/reader.h"

#include <spirv/unified1/GLSL.std.450.h>

static Id *root_of(const Reader *reader, Id *pointer) {
    while (pointer->definition->op == SpvOpAccessChain)
        pointer = id_of(reader, pointer->definition, 0);
    return pointer;
}

static Id *written_by(const Reader *reader, const Instruction *instruction) {
    if (instruction->op == SpvOpStore)
        return root_of(reader, id_of(reader, instruction, 0));
    if (instruction->op == SpvOpExtInst && instruction->operands[1] == GLSLstd450Modf)
        return root_of(reader, id_of(reader, instruction, 3));
    return nullptr;
}

void survey_variables(Reader *reader) {
    bool in_entry = false;
    EACH (instruction, reader->instructions) {
        if (instruction->op == SpvOpFunction)
            in_entry = &reader->ids[instruction->result] == reader->entry;
        bool is_load = instruction->op == SpvOpLoad;
        Id *root = is_load ? root_of(reader, id_of(reader, instruction, 0))
                           : written_by(reader, instruction);
        if (root) {
            root->is_read |= is_load;
            root->is_written |= !is_load;
            root->is_shared |= !in_entry;
        }
    }
}

static bool is_in_scope(const Reader *reader, const Node *local) {
    for (const Block *block = reader->builder.block; local && block;
         block = block->owner ? block->owner->block : nullptr)
        if (block == local->block)
            return true;
    return false;
}

static bool is_local(const Reader *reader, const Id *variable) {
    return variable->definition->op == SpvOpVariable &&
           (variable->definition->operands[0] == SpvStorageClassFunction ||
            (variable == reader->color && !variable->is_shared));
}

// A case that others fall into is read more than once, and declares its locals each time.
static bool is_declared_here(const Reader *reader, const Id *variable) {
    return !variable->first_use || variable->first_use == reader->at;
}

// A local is declared where it is first used, which unit_mark_declarations has seen to.
static Node *declare_local(Reader *reader, Id *variable, Node *value) {
    Builder builder = reader->builder;
    if (!is_declared_here(reader, variable))
        builder = ir_at_start(reader->program, &reader->function->body); // used by a later case
    else if (!variable->name && builder.block->owner)                    // the result of a `?:`
        builder = ir_before(reader->program, builder.block->owner);
    builder.where = reader->builder.where;
    if (!variable->first_use)
        variable->first_use = reader->at;
    variable->node =
        ir_local(&builder, variable->name, type_of(reader, variable->definition), value);
    return variable->node;
}

static Node *declare_global(Reader *reader, Id *variable, Node *constant) {
    const Type *type = type_of(reader, variable->definition);
    variable->node = ir_global(reader->program, variable->name, type, constant);
    variable->node->where = reader->builder.where;
    return variable->node;
}

Node *variable_node(Reader *reader, Id *variable) {
    SpvStorageClass storage = variable->definition->operands[0];
    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate &&
        storage != SpvStorageClassOutput)
        return interface_value(reader, variable);
    if (variable->node && (variable->is_temporary || variable->node->op != OP_LOCAL))
        return variable->node;
    if (!is_local(reader, variable))
        return declare_global(reader, variable, nullptr);
    return is_in_scope(reader, variable->node) ? variable->node
                                               : declare_local(reader, variable, nullptr);
}

Node *read_load(Reader *reader) {
    Node *source = operand(reader, 0);
    return source->is_place ? ir_load(&reader->builder, source) : source;
}

// Follows the first `count` operands of an access chain.
static Node *follow(Reader *reader, const Instruction *chain, int count) {
    const Binding **fields = id_of(reader, chain, 0)->field_bindings;
    Node *node = fields ? bind_value(&reader->builder,
                                     fields[(int)value_of(reader, chain->operands[1])->numbers[0]])
                        : value_of(reader, chain->operands[0]);
    for (int i = fields ? 2 : 1; i < count; i++) {
        Node *index = value_of(reader, chain->operands[i]);
        bool is_fixed = index->op == OP_CONSTANT && !index->name && index->numbers[0] >= 0 &&
                        index->numbers[0] < node->type->count;
        node = is_fixed ? ir_part(&reader->builder, node, (int)index->numbers[0])
                        : ir_index(&reader->builder, node, index);
    }
    return node;
}

Node *read_access_chain(Reader *reader) {
    return follow(reader, reader->at, reader->at->count);
}

// The constant that a value comes to, or nullptr.
static Node *folded(Reader *reader, Node *value) {
    if (!op_is_pure(value->op))
        return value->op == OP_CONSTANT ? value : nullptr;
    for (int i = 0; i < value->arg_count; i++) {
        Node *constant = folded(reader, value->args[i]);
        if (!constant)
            return nullptr;
        value->args[i] = constant;
    }
    return ir_fold(reader->program, value);
}

// Takes a store as its variable's declaration, if it is that.
static bool initialize(Reader *reader, Id *variable, Node *value) {
    const Token *token = &reader->unit->tokens.items[reader->at->token];
    bool is_new_local = is_local(reader, variable) && is_declared_here(reader, variable);
    bool is_new_global = token->sets_global && !variable->node;
    if (!variable->name || (!is_new_local && !is_new_global))
        return false;

    Node *constant = token->sets_constant || is_new_global ? folded(reader, value) : nullptr;
    if (constant && token->sets_constant) {
        variable->first_use = reader->at;
        variable->node = ir_constant(reader->program, constant->type, constant->numbers);
        variable->node->name = variable->name;
        variable->node->where = reader->builder.where;
    } else if (is_new_local) {
        declare_local(reader, variable, value);
    } else if (constant) {
        declare_global(reader, variable, constant);
    }
    return constant || is_new_local;
}

// `v.zx = w` arrives as an access chain, an extraction and a store for each lane of w. Returns the
// extraction of the first lane if the current store begins such a run, and fills in the lanes of v.
static const Instruction *find_swizzle(Reader *reader, int lanes[4]) {
    constexpr int STRIDE = 3;
    const Instruction *store = reader->at, *first = store - 1;
    if (first->op != SpvOpCompositeExtract || first->count != 2)
        return nullptr;
    const Type *type = reader->ids[id_of(reader, first, 0)->definition->type].type;
    if (type->kind != TYPE_VECTOR)
        return nullptr;
    for (int i = 0; i < type->count; i++, store += STRIDE) {
        const Instruction *chain = store - 2, *extract = store - 1;
        if (chain->op != SpvOpAccessChain || extract->op != SpvOpCompositeExtract ||
            store->op != SpvOpStore || extract->operands[0] != first->operands[0] ||
            extract->operands[1] != (uint32_t)i || store->operands[0] != chain->result)
            return nullptr;
        const Instruction *lane = id_of(reader, chain, chain->count - 1)->definition;
        if (lane->op != SpvOpConstant)
            return nullptr;
        lanes[i] = (int)lane->operands[0];
    }
    return first;
}

void read_store(Reader *reader) {
    Id *target = id_of(reader, reader->at, 0), *source = id_of(reader, reader->at, 1);
    Node *value = operand(reader, 1), *place;
    if (target->is_temporary) {
        target->node = value;
        return;
    }
    if (target->definition->op == SpvOpVariable && initialize(reader, target, value))
        return;

    int lanes[4];
    const Instruction *extract = find_swizzle(reader, lanes);
    if (extract) {
        source = id_of(reader, extract, 0);
        value = value_of(reader, extract->operands[0]);
        place = follow(reader, target->definition, target->definition->count - 1);
        place = ir_lanes(&reader->builder, place, lanes, value->type->count);
        reader->at += 3 * (value->type->count - 1);
    } else {
        place = operand(reader, 0);
    }
    if (!place->is_place)
        refuse(reader, "'%s' is a constant, and cannot be changed", root_of(reader, target)->name);

    const Id *copied =
        source->definition->op == SpvOpLoad ? id_of(reader, source->definition, 0) : nullptr;
    if (!copied || !copied->call || !pass_directly(reader, copied, place))
        ir_store(&reader->builder, place, value);
}
