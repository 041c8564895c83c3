#include "ir/copy.h"

#include <string.h>

#include "ir/build.h"

// Copies keep their originals' ids, and are found by them. A leaf is made when first needed.
typedef struct {
    Program *program;
    Node **nodes;
    Function **functions;
} Twin;

static Node *twin_node(Twin *twin, const Node *node) {
    Arena *arena = twin->program->arena;
    if (twin->nodes[node->id])
        return twin->nodes[node->id];

    Node *copy = twin->nodes[node->id] = arena_copy(arena, node, sizeof *node);
    copy->body = copy->tail = (Block){.owner = copy};
    copy->args = NEW_ARRAY(arena, Node *, node->arg_count);
    for (int i = 0; i < node->arg_count; i++)
        copy->args[i] = twin_node(twin, node->args[i]);

    if (node->op == OP_UNIFORM)
        copy->uniform = arena_copy(arena, node->uniform, sizeof(Uniform));
    else if (node->op == OP_TEXTURE)
        copy->texture = arena_copy(arena, node->texture, sizeof(Texture));
    else if (node->op == OP_CALL)
        copy->callee = twin->functions[node->callee->id];
    return copy;
}

static NodeList twin_list(Twin *twin, NodeList list) {
    NodeList copy = {};
    EACH (node, list)
        PUSH(twin->program->arena, copy, twin_node(twin, *node));
    return copy;
}

static void twin_block(Twin *twin, const Block *from, Block *to) {
    EACH_NODE (node, from) {
        Node *copy = twin_node(twin, node);
        ir_insert(to, nullptr, copy);
        twin_block(twin, &node->body, &copy->body);
        twin_block(twin, &node->tail, &copy->tail);
    }
}

Program *ir_copy_program(Arena *arena, const Program *program) {
    g_autoptr(Arena) scratch = arena_new();
    Program *copy = arena_copy(arena, program, sizeof *program);
    Twin twin = {copy, NEW_ARRAY(scratch, Node *, program->node_count),
                 NEW_ARRAY(scratch, Function *, program->function_count)};
    copy->arena = arena;
    copy->position = twin_node(&twin, program->position);
    copy->uniforms = twin_list(&twin, program->uniforms);
    copy->textures = twin_list(&twin, program->textures);
    copy->globals = twin_list(&twin, program->globals);

    memset(&copy->functions, 0, sizeof copy->functions);
    EACH (function, program->functions) {
        twin.functions[(*function)->id] = arena_copy(arena, *function, sizeof(Function));
        PUSH(arena, copy->functions, twin.functions[(*function)->id]);
    }
    EACH (function, program->functions) {
        Function *to = twin.functions[(*function)->id];
        to->arguments = twin_list(&twin, (*function)->arguments);
        to->body = (Block){};
        twin_block(&twin, &(*function)->body, &to->body);
    }
    copy->entry = program->entry ? twin.functions[program->entry->id] : nullptr;
    return copy;
}

static void copy_block(Program *program, const Block *from, Block *to, GHashTable *copies) {
    Builder builder = ir_at_end(program, to);
    ir_copy_nodes(&builder, from->first, copies);
}

void ir_copy_nodes(Builder *builder, const Node *first, GHashTable *copies) {
    for (const Node *node = first; node; node = node->next) {
        Node *copy = ir_node(builder, node->op, node->type, node->args, node->arg_count);
        copy->is_place = node->is_place;
        copy->name = node->name;
        copy->where = node->where;
        memcpy(copy->lanes, node->lanes, sizeof node->lanes); // the union's largest member
        for (int i = 0; i < node->arg_count; i++) {
            Node *operand = g_hash_table_lookup(copies, node->args[i]);
            if (operand)
                copy->args[i] = operand;
        }
        g_hash_table_insert(copies, (Node *)node, copy);
        copy_block(builder->program, &node->body, &copy->body, copies);
        copy_block(builder->program, &node->tail, &copy->tail, copies);
    }
}

// An import gives its nodes new ids, and its arrays the program's own types.
typedef struct {
    Program *program;
    GHashTable *copies; // of nodes and of functions
} Import;

static const Type *import_type(Import *import, const Type *type) {
    if (type->kind != TYPE_ARRAY)
        return type;
    return type_array(import->program->types, import_type(import, type->element), type->count);
}

static Node *import_leaf(Import *import, const Node *leaf);

static Node *declare_like(Import *import, const Node *leaf) {
    Program *program = import->program;
    const Type *type = import_type(import, leaf->type);
    Node *node = nullptr;
    switch (leaf->op) {
    case OP_POSITION: return program->position;
    case OP_CONSTANT:
        node = ir_constant(program, type, leaf->numbers);
        node->name = leaf->name;
        return node;
    case OP_GLOBAL:
        return ir_global(program, leaf->name, type,
                         leaf->arg_count ? import_leaf(import, leaf->args[0]) : nullptr);
    case OP_TEXTURE:
        if (!(node = ir_find_named(&program->textures, leaf->name)))
            *(node = ir_texture(program, leaf->name))->texture = *leaf->texture;
        return node;
    default:
        if (leaf->uniform->input != INPUT_PARAMETER)
            return ir_input(program, leaf->uniform->input);
        if (!(node = ir_find_named(&program->uniforms, leaf->name)))
            *(node = ir_parameter(program, leaf->name, type->count))->uniform = *leaf->uniform;
        return node;
    }
}

static Node *import_leaf(Import *import, const Node *leaf) {
    if (!g_hash_table_contains(import->copies, leaf))
        g_hash_table_insert(import->copies, (Node *)leaf, declare_like(import, leaf));
    return g_hash_table_lookup(import->copies, leaf);
}

static Function *import_function(Import *import, const Function *function) {
    Program *program = import->program;
    Function *copy = g_hash_table_lookup(import->copies, function);
    if (copy)
        return copy;

    copy = ir_function(program, function->name, import_type(import, function->result),
                       function->where);
    copy->is_repair = function->is_repair;
    g_hash_table_insert(import->copies, (Function *)function, copy);
    EACH (argument, function->arguments) {
        const Node *from = *argument;
        Node *to =
            ir_argument(program, copy, from->name, import_type(import, from->type), from->is_place);
        g_hash_table_insert(import->copies, *argument, to);
    }
    EACH_NODE_WITHIN (node, &function->body) {
        for (int i = 0; i < node->arg_count; i++) {
            if (OPS[node->args[i]->op].shape == SHAPE_LEAF)
                import_leaf(import, node->args[i]);
        }
    }
    copy_block(program, &function->body, &copy->body, import->copies);
    EACH_NODE_WITHIN (node, &copy->body) {
        node->type = import_type(import, node->type);
        if (node->op == OP_CALL)
            node->callee = import_function(import, node->callee);
    }
    return copy;
}

Function *ir_import(Program *program, const Program *library, const char *function) {
    const Function *original = ir_find_function(library, function);
    if (!original) {
        program->fault = library->fault ? arena_format(program->arena, "%s", library->fault)
                                        : arena_format(program->arena,
                                                       "the library has no function %s", function);
        return ir_function(program, function, type_float(4), NOWHERE);
    }
    g_autoptr(Arena) scratch = arena_new();
    return import_function(&(Import){program, arena_pointer_table(scratch)}, original);
}
