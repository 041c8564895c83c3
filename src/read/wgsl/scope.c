// Names, and what they stand for at each point of a function.
#include "base/suggest.h"
#include "read/wgsl/reader.h"

Symbol *wgsl_find(Reader *reader, const char *name) {
    Symbol *symbol = g_hash_table_lookup(reader->locals, name);
    if (!symbol && (symbol = g_hash_table_lookup(reader->module, name)))
        wgsl_resolve(reader, symbol);
    return symbol;
}

void wgsl_declare(Reader *reader, const Declaration *declaration, Value value) {
    const Token *name = declaration->name;
    Symbol *hidden = g_hash_table_lookup(reader->locals, name->text);
    if (hidden && hidden->scope == reader->scope)
        FAIL(reader, name->where, "'%s' is already declared on line %d", name->text,
             hidden->declaration->name->where.line);
    Symbol *symbol = NEW(reader->arena, Symbol);
    *symbol = (Symbol){declaration, .value = value, .hidden = hidden, .scope = reader->scope};
    g_hash_table_insert(reader->locals, (void *)name->text, symbol);
    PUSH(reader->arena, reader->in_scope, symbol);
}

void wgsl_open_scope(Reader *reader) {
    reader->scope++;
}

void wgsl_close_scope(Reader *reader) {
    for (; reader->in_scope.count > 0; reader->in_scope.count--) {
        Symbol *symbol = reader->in_scope.items[reader->in_scope.count - 1];
        if (symbol->scope < reader->scope)
            break;
        g_hash_table_insert(reader->locals, (void *)symbol->declaration->name->text,
                            symbol->hidden);
    }
    reader->scope--;
}

// A `continuing` block sees the names of its loop's body, but a loop's tail does not see the
// body's nodes. This gives the loop that hides `node` from the code being read, or nullptr.
static Node *hiding_loop(const Reader *reader, const Node *node) {
    Node *loop = node->block ? node->block->owner : nullptr;
    if (!loop || loop->op != OP_LOOP || node->block != &loop->body)
        return nullptr;
    for (const Block *block = reader->builder.block; block->owner; block = block->owner->block)
        if (block == &loop->tail)
            return loop;
    return nullptr;
}

// Moves a local out before its loop, and leaves behind a store that starts it afresh.
static void hoist_local(Reader *reader, Node *local, Node *loop) {
    Node *start = local->arg_count > 0 ? local->args[0]
                                       : wgsl_node(reader, wgsl_filled(reader, local->type, 0));
    Builder after = ir_after(reader->program, local);
    ir_store(&after, local, start);
    local->arg_count = 0;
    ir_remove(local);
    ir_insert(loop->block, loop, local);
}

static Node *carrying_local(Reader *reader, Node *value, Node *loop) {
    Node *local = g_hash_table_lookup(reader->carried, value);
    if (!local) {
        Builder before_loop = ir_before(reader->program, loop);
        Builder after_value = ir_after(reader->program, value);
        local = ir_local(&before_loop, value->name, value->type, nullptr);
        ir_store(&after_value, local, value);
        g_hash_table_insert(reader->carried, value, local);
    }
    return local;
}

// `node`, or one that means the same and may be used here.
static Node *reach(Reader *reader, Node *node) {
    Node *loop = hiding_loop(reader, node);
    if (!loop)
        return node;
    if (node->op == OP_LOCAL) {
        hoist_local(reader, node, loop);
        return node;
    }
    if (!node->is_place)
        return ir_load(&reader->builder, carrying_local(reader, node, loop));

    Node *whole = reach(reader, node->args[0]);
    if (node->op == OP_MEMBER)
        return ir_member(&reader->builder, whole, node->field);
    if (node->op == OP_INDEX)
        return ir_index(&reader->builder, whole, reach(reader, node->args[1]));
    return ir_lanes(&reader->builder, whole, node->lanes, node->type->count);
}

Value wgsl_use(Reader *reader, const Symbol *symbol) {
    Value value = symbol->value;
    if (value.node)
        value.node = reach(reader, value.node);
    return value;
}

const char *wgsl_suggest(Reader *reader, const char *name) {
    LIST(const char *) names = {};
    EACH (symbol, reader->in_scope)
        PUSH(reader->arena, names, (*symbol)->declaration->name->text);
    g_autofree const char **declared =
        (const char **)g_hash_table_get_keys_as_array(reader->module, nullptr);
    for (const char **each = declared; *each; each++)
        PUSH(reader->arena, names, *each);
    for (Op op = 0; op < OP_COUNT; op++)
        if (OPS[op].wgsl && g_ascii_isalpha(*OPS[op].wgsl))
            PUSH(reader->arena, names, OPS[op].wgsl);
    PUSH(reader->arena, names, nullptr);
    return suggest(reader->arena, name, names.items);
}
