// Statements and function bodies.
#include "read/wgsl/reader.h"

static void read_statement(Reader *reader, const Statement *statement);

static void read_statements(Reader *reader, const StatementList *statements, Block *block) {
    Block *outer = reader->builder.block;
    reader->builder.block = block;
    EACH (statement, *statements)
        read_statement(reader, *statement);
    reader->builder.block = outer;
}

static void read_scope(Reader *reader, const StatementList *statements, Block *block) {
    wgsl_open_scope(reader);
    read_statements(reader, statements, block);
    wgsl_close_scope(reader);
}

static Node *emit(Reader *reader, const Statement *statement, Op op, Node *operand) {
    move_to(reader, statement->token);
    return ir_statement(&reader->builder, op, operand);
}

// What `target += value`, `target++` and their like store.
static Value updated(Reader *reader, const Statement *assignment, Value target) {
    const char *symbol = assignment->token->text;
    Value old = wgsl_load(reader, target), change;
    if (assignment->value)
        change = wgsl_value(reader, assignment->value);
    else if (old.type->kind == TYPE_INT || old.type->kind == TYPE_UINT)
        change = wgsl_filled(reader, old.type, 1);
    else
        REFUSE(reader, "only an integer can be incremented or decremented");
    move_to(reader, assignment->token);
    size_t length = assignment->value ? strlen(symbol) - 1 : 1;
    return wgsl_binary(reader, arena_string(reader->arena, symbol, length), old, change);
}

static void read_assignment(Reader *reader, const Statement *assignment) {
    if (!assignment->target) {
        wgsl_expression(reader, assignment->value);
        return;
    }
    Value target = wgsl_target(reader, assignment->target);
    Value value = token_is(assignment->token, "=") ? wgsl_value(reader, assignment->value)
                                                   : updated(reader, assignment, target);
    Node *stored = wgsl_node(reader, wgsl_coerce(reader, value, target.type));
    move_to(reader, assignment->token);
    ir_store(&reader->builder, target.node, stored);
}

static void read_if(Reader *reader, const Statement *statement) {
    Node *branch = emit(reader, statement, OP_IF, wgsl_condition(reader, statement->value));
    read_scope(reader, &statement->body, &branch->body);
    read_scope(reader, &statement->tail, &branch->tail);
}

// The selector, then the values of all cases in order, with one integer type.
static ValueList read_selectors(Reader *reader, const Statement *statement) {
    ValueList values = {};
    PUSH(reader->arena, values, wgsl_value(reader, statement->value));
    int defaults = 0;
    EACH (clause, statement->body) {
        defaults += (*clause)->is_default;
        EACH (selector, (*clause)->selectors)
            PUSH(reader->arena, values, wgsl_constant(reader, *selector));
    }
    move_to(reader, statement->token);
    if (defaults != 1)
        REFUSE(reader, "a switch needs exactly one default");
    bool fits = wgsl_unify(reader, values.items, values.count);
    EACH (value, values)
        if (!fits || (value->type->kind != TYPE_INT && value->type->kind != TYPE_UINT))
            REFUSE(reader, "a switch and its cases need one integer type");
    return values;
}

static void read_switch(Reader *reader, const Statement *statement) {
    const Value *next = read_selectors(reader, statement).items;
    Node *choice = emit(reader, statement, OP_SWITCH, wgsl_node(reader, *next++));
    GHashTable *seen = arena_pointer_table(reader->arena);
    EACH (clause, statement->body) {
        NodeList constants = {};
        EACH (selector, (*clause)->selectors) {
            move_to(reader, (*selector)->token);
            Node *constant = wgsl_node(reader, *next++);
            if (!g_hash_table_add(seen, GUINT_TO_POINTER((guint)(gint64)constant->numbers[0])))
                REFUSE(reader, "case %.0f appears twice", constant->numbers[0]);
            PUSH(reader->arena, constants, constant);
        }
        Node *branch = ir_case(reader->program, choice, constants.items, constants.count,
                               (*clause)->is_default);
        read_scope(reader, &(*clause)->body, &branch->body);
    }
}

static void break_if(Reader *reader, Node *condition) {
    Builder inside = reader->builder;
    inside.block = &ir_statement(&reader->builder, OP_IF, condition)->body;
    ir_statement(&inside, OP_BREAK, nullptr);
}

static void read_loop(Reader *reader, const Statement *statement) {
    Node *loop = emit(reader, statement, OP_LOOP, nullptr);
    wgsl_open_scope(reader);
    read_statements(reader, &statement->body, &loop->body);

    StatementList tail = statement->tail;
    const Statement *last = tail.count > 0 ? tail.items[tail.count - 1] : nullptr;
    bool ends_with_break = last && last->kind == STATEMENT_BREAK_IF;
    tail.count -= ends_with_break;
    wgsl_open_scope(reader);
    read_statements(reader, &tail, &loop->tail);
    if (ends_with_break) {
        reader->builder.block = &loop->tail;
        break_if(reader, wgsl_condition(reader, last->value));
        reader->builder.block = loop->block;
    }
    wgsl_close_scope(reader);
    wgsl_close_scope(reader);
}

static void read_while(Reader *reader, const Statement *statement) {
    Node *loop = emit(reader, statement, OP_LOOP, nullptr);
    if (statement->value) {
        reader->builder.block = &loop->body;
        Node *goes_on = wgsl_condition(reader, statement->value);
        break_if(reader, IR(&reader->builder, OP_NOT, goes_on));
        reader->builder.block = loop->block;
    }
    read_scope(reader, &statement->body, &loop->body);
    read_scope(reader, &statement->tail, &loop->tail);
}

// Refuses a jump that has nowhere to go, or that would leave a `continuing` block.
static void check_jump(Reader *reader, const Token *keyword, Op op) {
    bool is_local = op == OP_BREAK || op == OP_CONTINUE;
    move_to(reader, keyword);
    for (const Block *block = reader->builder.block; block->owner; block = block->owner->block) {
        const Node *owner = block->owner;
        if (owner->op == OP_LOOP && block == &owner->tail)
            REFUSE(reader, "'%s' cannot leave a continuing block", keyword->text);
        if ((owner->op == OP_LOOP && is_local) || (owner->op == OP_SWITCH && op == OP_BREAK))
            return;
    }
    if (is_local)
        REFUSE(reader, "'%s' is not inside a loop", keyword->text);
}

static void read_jump(Reader *reader, const Statement *statement, Op op) {
    check_jump(reader, statement->token, op);
    emit(reader, statement, op, nullptr);
}

static void read_return(Reader *reader, const Statement *statement) {
    check_jump(reader, statement->token, OP_RETURN);
    bool has_result = reader->result->kind != TYPE_VOID;
    if (has_result != (statement->value != nullptr))
        REFUSE(reader, "'%s' returns %s", reader->function->name,
               has_result ? type_name(reader->arena, reader->result) : "nothing");
    Node *result = nullptr;
    if (has_result) {
        Value value = wgsl_value(reader, statement->value);
        result = wgsl_node(reader, wgsl_coerce(reader, value, reader->result));
    }
    if (reader->color_member >= 0)
        result = ir_member(&reader->builder, result, reader->color_member);
    emit(reader, statement, OP_RETURN, result);
}

static void read_statement(Reader *reader, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_DECLARE: wgsl_declare_local(reader, statement->declaration); break;
    case STATEMENT_ASSIGN: read_assignment(reader, statement); break;
    case STATEMENT_CALL: wgsl_call(reader, statement->value); break;
    case STATEMENT_BLOCK: read_scope(reader, &statement->body, reader->builder.block); break;
    case STATEMENT_IF: read_if(reader, statement); break;
    case STATEMENT_SWITCH: read_switch(reader, statement); break;
    case STATEMENT_LOOP: read_loop(reader, statement); break;
    case STATEMENT_WHILE: read_while(reader, statement); break;
    case STATEMENT_BREAK: read_jump(reader, statement, OP_BREAK); break;
    case STATEMENT_CONTINUE: read_jump(reader, statement, OP_CONTINUE); break;
    case STATEMENT_DISCARD: read_jump(reader, statement, OP_DISCARD); break;
    case STATEMENT_RETURN: read_return(reader, statement); break;
    default: FAIL(reader, statement->token->where, "'break if' can only end a continuing block");
    }
}

// WGSL allows statements that are never reached. The program form does not.
static void drop_unreachable(Block *block) {
    EACH_NODE (node, block) {
        drop_unreachable(&node->body);
        drop_unreachable(&node->tail);
        bool is_dead_end = node->op != OP_CASE && !ir_falls_through(&(Block){node, node, nullptr});
        while (is_dead_end && node->next)
            ir_remove(node->next);
    }
}

void wgsl_body(Reader *reader, const Symbol *function, const ValueList *arguments) {
    const Declaration *declaration = function->declaration;
    Block *body = &reader->function->body;
    reader->result = function->value.type;
    wgsl_open_scope(reader);
    for (int i = 0; i < arguments->count; i++)
        wgsl_declare(reader, declaration->parts.items[i], arguments->items[i]);
    read_statements(reader, &declaration->body, body);
    wgsl_close_scope(reader);

    drop_unreachable(body);
    if (reader->result->kind != TYPE_VOID && ir_falls_through(body))
        FAIL(reader, declaration->name->where, "'%s' can end without returning a value",
             declaration->name->text);
}
