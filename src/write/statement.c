// Prints functions and their statements, finding the `for`, `while` or `else if` that fits.
#include "write/printer.h"

#include <string.h>

#include "write/lower.h"

#define LINE(printer, ...) \
    add_line((printer)->code, (printer)->indent, FORMAT(printer, __VA_ARGS__))

// An `if` fits on one line up to this length.
constexpr int LONGEST_SHORT_IF = 80;

static void print_statements(Printer *printer, const Node *first, const Node *stop);

// The first node from this one on that has a line of its own.
static const Node *line_from(const Printer *printer, const Node *node) {
    while (node && !plan_of(printer, node)->has_line)
        node = node->next;
    return node;
}

static const Node *only_line(const Printer *printer, const Block *block) {
    const Node *first = line_from(printer, block->first);
    return first && !line_from(printer, first->next) ? first : nullptr;
}

static void print_inside(Printer *printer, const Node *first, const Node *stop) {
    int opened = names_open_block(printer->names);
    printer->indent++;
    print_statements(printer, first, stop);
    printer->indent--;
    names_close_block(printer->names, opened);
}

// A value that the author left unnamed is called after what it came from.
static const char *suggest_name(const Node *node) {
    if (node->name)
        return node->name;
    switch (node->op) {
    case OP_LOAD: return suggest_name(ir_place_root(node->args[0]));
    case OP_PRODUCT: return "turned";
    case OP_CALL: return "result";
    default: return node->type->kind == TYPE_BOOL ? "holds" : "value";
    }
}

static const char *declare(Printer *printer, const Node *node) {
    bool is_local = node->op == OP_LOCAL;
    const char *value = !is_local         ? print_definition(printer, node)
                        : node->arg_count ? print_expression(printer, node->args[0])
                                          : nullptr;
    const char *name = names_claim(printer->names, suggest_name(node), SCOPE_BLOCK);
    printer->node_names[node->id] = name;

    if (!printer->is_wgsl && is_local && is_cleared_by_loop(node))
        return print_declarator(printer, node->type, name);
    // Zero is spelled out even in WGSL: in a loop, some drivers keep the last turn's value.
    if (!value)
        value = print_value(printer, node->type, nullptr);
    if (!printer->is_wgsl)
        return FORMAT(printer, "%s = %s", print_declarator(printer, node->type, name), value);
    // Compilers copy a `let` array at every use of a varying index.
    bool is_variable = plan_of(printer, node)->is_written || node->type->kind == TYPE_ARRAY;
    return FORMAT(printer, "%s %s = %s", is_variable ? "var" : "let", name, value);
}

static bool is_action(const Printer *printer, const Node *node) {
    return node->op == OP_STORE || (node->op == OP_CALL && plan_of(printer, node)->uses == 0);
}

static bool sets_output(const Printer *printer, const Node *node) {
    return node->op == OP_RETURN && !printer->is_wgsl &&
           printer->function == printer->program->entry;
}

// A statement without blocks, less its semicolon.
static const char *spell_simple(Printer *printer, const Node *node) {
    if (node->op == OP_STORE)
        return print_assignment(printer, node);
    if (is_action(printer, node))
        return print_definition(printer, node);
    if (!op_is_jump(node->op))
        return declare(printer, node);
    if (node->arg_count == 0)
        return OPS[node->op].name;
    return FORMAT(printer, "return %s", print_expression(printer, node->args[0]));
}

static const char *head(Printer *printer, const char *keyword, const char *condition) {
    return FORMAT(printer, printer->is_wgsl ? "%s %s" : "%s (%s)", keyword, condition);
}

static void print_if(Printer *printer, const Node *node) {
    for (const char *keyword = "if";; keyword = "} else if") {
        bool is_inverted = !line_from(printer, node->body.first);
        const Block *body = is_inverted ? &node->tail : &node->body;
        const Node *otherwise = is_inverted ? nullptr : line_from(printer, node->tail.first);
        const char *start =
            head(printer, keyword,
                 (is_inverted ? print_negation : print_expression)(printer, node->args[0]));

        const Node *only = only_line(printer, body);
        if (*keyword == 'i' && !otherwise && only && !sets_output(printer, only) &&
            (is_action(printer, only) || op_is_jump(only->op))) {
            const char *line = FORMAT(printer, printer->is_wgsl ? "%s { %s; }" : "%s %s;", start,
                                      spell_simple(printer, only));
            if (strlen(line) <= LONGEST_SHORT_IF) {
                LINE(printer, "%s", line);
                return;
            }
        }
        LINE(printer, "%s {", start);
        print_inside(printer, body->first, nullptr);
        if (!otherwise)
            break;
        if (otherwise->op != OP_IF || !only_line(printer, &node->tail)) {
            LINE(printer, "} else {");
            print_inside(printer, otherwise, nullptr);
            break;
        }
        node = otherwise;
    }
    LINE(printer, "}");
}

static void print_case(Printer *printer, const Node *node) {
    const char **labels = NEW_ARRAY(printer->arena, const char *, node->arg_count);
    for (int i = 0; i < node->arg_count; i++)
        labels[i] = print_expression(printer, node->args[i]);
    // The default takes its own constants anyway.
    int count = node->is_default ? 0 : node->arg_count;
    const Node *last = node->body.last;

    if (count == 0) {
        LINE(printer, "default: {");
    } else if (printer->is_wgsl) {
        LINE(printer, "case %s: {", print_list(printer, labels, count));
    } else {
        for (int i = 0; i < count; i++)
            LINE(printer, "case %s:%s", labels[i], i == count - 1 ? " {" : "");
    }
    bool ends_in_break = last && last->op == OP_BREAK;
    print_inside(printer, node->body.first, ends_in_break ? last : nullptr);
    if (!printer->is_wgsl && (ends_in_break || ir_falls_through(&node->body)))
        add_line(printer->code, printer->indent + 1, "break;");
    LINE(printer, "}");
}

static void print_switch(Printer *printer, const Node *node) {
    LINE(printer, "%s {", head(printer, "switch", print_expression(printer, node->args[0])));
    printer->indent++;
    bool has_default = false;
    EACH_NODE (each, &node->body) {
        print_case(printer, each);
        has_default |= each->is_default;
    }
    if (!has_default && (printer->is_wgsl || !node->body.first))
        LINE(printer, printer->is_wgsl ? "default: {}" : "default: break;");
    printer->indent--;
    LINE(printer, "}");
}

// The arm of an `if` that does nothing but break, when the other is empty; or nullptr.
static const Block *breaking_arm(const Printer *printer, const Node *node) {
    if (!node || node->op != OP_IF)
        return nullptr;
    bool is_inverted = !line_from(printer, node->body.first);
    const Block *arm = is_inverted ? &node->tail : &node->body;
    const Node *only = only_line(printer, arm);
    bool is_alone = is_inverted || !line_from(printer, node->tail.first);
    return only && only->op == OP_BREAK && is_alone ? arm : nullptr;
}

static const char *spell_test(Printer *printer, const Node *test, bool to_go_on) {
    bool breaks_if_true = breaking_arm(printer, test) == &test->body;
    return (breaks_if_true == to_go_on ? print_negation : print_expression)(printer, test->args[0]);
}

// The loop's first line, if it reads well as a `while` condition.
static const Node *leading_test(const Printer *printer, const Node *loop) {
    const Node *first = line_from(printer, loop->body.first);
    const Block *arm = breaking_arm(printer, first);
    return arm && (arm == &first->tail || is_folded(printer, first->args[0], OP_NOT)) ? first
                                                                                      : nullptr;
}

static bool has_continue(const Block *block) {
    EACH_NODE (node, block)
        if (node->op == OP_CONTINUE ||
            (node->op != OP_LOOP && (has_continue(&node->body) || has_continue(&node->tail))))
            return true;
    return false;
}

// The lines of the tail, if they can all stand in the head of a `for`; or 0.
static int count_steps(const Printer *printer, const Node *loop) {
    int steps = 0;
    for (const Node *node = line_from(printer, loop->tail.first); node;
         node = line_from(printer, node->next), steps++)
        if (!is_action(printer, node) || (printer->is_wgsl && steps > 0))
            return 0;
    return steps;
}

// The `for` that a local can be declared in the head of, or nullptr.
static const Node *loop_counted_by(const Printer *printer, const Node *local) {
    const Node *loop = line_from(printer, local->next);
    const NodePlan *plan = plan_of(printer, local);
    bool is_counter = local->op == OP_LOCAL && plan->is_written && loop && loop->op == OP_LOOP &&
                      plan->reach <= plan_of(printer, loop)->end && count_steps(printer, loop);
    return is_counter ? loop : nullptr;
}

static void print_for(Printer *printer, const Node *loop, const Node *counter) {
    int opened = names_open_block(printer->names), count = 0;
    const char *start = counter ? declare(printer, counter) : "";
    const Node *test = leading_test(printer, loop);
    const char *condition = test ? FORMAT(printer, " %s", spell_test(printer, test, true)) : "";
    const char **steps = NEW_ARRAY(printer->arena, const char *, count_steps(printer, loop));
    EACH_NODE (node, &loop->tail)
        if (plan_of(printer, node)->has_line)
            steps[count++] = spell_simple(printer, node);

    LINE(printer, "for (%s;%s; %s) {", start, condition, print_list(printer, steps, count));
    print_inside(printer, test ? test->next : loop->body.first, nullptr);
    LINE(printer, "}");
    names_close_block(printer->names, opened);
}

// With no `continue`, the tail is just the end of the body.
static void print_while(Printer *printer, const Node *loop) {
    const Node *test = leading_test(printer, loop);
    if (test)
        LINE(printer, "%s {", head(printer, "while", spell_test(printer, test, true)));
    else
        LINE(printer, printer->is_wgsl ? "loop {" : "while (true) {");
    int opened = names_open_block(printer->names);
    printer->indent++;
    print_statements(printer, test ? test->next : loop->body.first, nullptr);
    if (ir_falls_through(&loop->body))
        print_statements(printer, loop->tail.first, nullptr);
    printer->indent--;
    names_close_block(printer->names, opened);
    LINE(printer, "}");
}

static void print_continuing(Printer *printer, const Node *loop) {
    const Node *test = breaking_arm(printer, loop->tail.last) ? loop->tail.last : nullptr;
    LINE(printer, "loop {");
    print_inside(printer, loop->body.first, nullptr);
    int opened = names_open_block(printer->names);
    printer->indent++;
    LINE(printer, "continuing {");
    printer->indent++;
    print_statements(printer, loop->tail.first, test);
    if (test)
        LINE(printer, "break if %s;", spell_test(printer, test, false));
    printer->indent--;
    LINE(printer, "}");
    printer->indent--;
    names_close_block(printer->names, opened);
    LINE(printer, "}");
}

// GLSL has no place for statements that `continue` leads to, so they open every turn but the first.
static void print_rotated(Printer *printer, const Node *loop) {
    int opened = names_open_block(printer->names);
    const char *again = names_claim(printer->names, "again", SCOPE_BLOCK);
    LINE(printer, "for (bool %s = false;; %s = true) {", again, again);
    printer->indent++;
    LINE(printer, "if (%s) {", again);
    print_inside(printer, loop->tail.first, nullptr);
    LINE(printer, "}");
    printer->indent--;
    print_inside(printer, loop->body.first, nullptr);
    LINE(printer, "}");
    names_close_block(printer->names, opened);
}

static void print_loop(Printer *printer, const Node *loop) {
    const Node *only_in_tail = only_line(printer, &loop->tail);
    if (count_steps(printer, loop)) {
        print_for(printer, loop, nullptr);
    } else if (!printer->is_wgsl && breaking_arm(printer, only_in_tail)) {
        LINE(printer, "do {");
        print_inside(printer, loop->body.first, nullptr);
        LINE(printer, "} while (%s);", spell_test(printer, only_in_tail, true));
    } else if (!line_from(printer, loop->tail.first) || !has_continue(&loop->body)) {
        print_while(printer, loop);
    } else {
        (printer->is_wgsl ? print_continuing : print_rotated)(printer, loop);
    }
}

// A local that only takes over an argument, as readers make for one that the function changes.
static bool takes_over_argument(const Printer *printer, const Node *node) {
    return node->op == OP_LOCAL && !node->block->owner && node->arg_count &&
           node->args[0]->op == OP_ARGUMENT && plan_of(printer, node->args[0])->uses == 1 &&
           g_strcmp0(node->name, node->args[0]->name) == 0;
}

static bool is_argument_itself(const Printer *printer, const Node *node) {
    return takes_over_argument(printer, node) &&
           !(printer->is_wgsl && plan_of(printer, node)->is_written);
}

static void print_statements(Printer *printer, const Node *first, const Node *stop) {
    for (const Node *node = line_from(printer, first); node != stop;
         node = line_from(printer, node->next)) {
        const Node *loop = loop_counted_by(printer, node);
        bool ends_function = !node->next && !node->block->owner;
        if (is_argument_itself(printer, node)) {
            printer->node_names[node->id] = printer->node_names[node->args[0]->id];
        } else if (loop) {
            print_for(printer, loop, node);
            node = loop;
        } else if (node->op == OP_LOOP) {
            print_loop(printer, node);
        } else if (node->op == OP_IF) {
            print_if(printer, node);
        } else if (node->op == OP_SWITCH) {
            print_switch(printer, node);
        } else if (sets_output(printer, node)) {
            LINE(printer, "%s = %s;", printer->output, print_expression(printer, node->args[0]));
            if (!ends_function)
                LINE(printer, "return;");
        } else if (node->op != OP_RETURN || node->arg_count || !ends_function) {
            LINE(printer, "%s;", spell_simple(printer, node));
        }
    }
}

static const char *declare_argument(Printer *printer, const Node *argument, bool is_copied) {
    const char *wanted = argument->name ? argument->name : "value";
    const char *name = names_claim(
        printer->names, is_copied ? FORMAT(printer, "%sIn", wanted) : wanted, SCOPE_BLOCK);
    printer->node_names[argument->id] = name;
    const char *declarator = print_declarator(printer, argument->type, name);
    if (!printer->is_wgsl)
        return argument->is_place ? FORMAT(printer, "inout %s", declarator) : declarator;
    if (argument->is_place)
        return FORMAT(printer, "%s: ptr<function, %s>", name, print_type(printer, argument->type));
    if (argument->type->kind != TYPE_TEXTURE)
        return declarator;
    const char *sampler =
        names_claim(printer->names, FORMAT(printer, "%sSampler", name), SCOPE_BLOCK);
    printer->sampler_names[argument->id] = sampler;
    return FORMAT(printer, "%s, %s: sampler", declarator, sampler);
}

static const char *spell_signature(Printer *printer, const Function *function) {
    GHashTable *copied = arena_pointer_table(printer->arena);
    EACH_NODE (node, &function->body)
        if (takes_over_argument(printer, node) && !is_argument_itself(printer, node))
            g_hash_table_add(copied, node->args[0]);

    int count = function->arguments.count;
    const char **arguments = NEW_ARRAY(printer->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        const Node *argument = function->arguments.items[i];
        arguments[i] = declare_argument(printer, argument, g_hash_table_contains(copied, argument));
    }
    const char *call = FORMAT(printer, "%s(%s)", printer->function_names[function->id],
                              print_list(printer, arguments, count));
    const char *result = print_type(printer, function->result);
    if (!printer->is_wgsl)
        return FORMAT(printer, "%s %s", result, call);
    return function->result->kind == TYPE_VOID ? FORMAT(printer, "fn %s", call)
                                               : FORMAT(printer, "fn %s -> %s", call, result);
}

void print_body(Printer *printer) {
    print_inside(printer, printer->function->body.first, nullptr);
}

void print_function(Printer *printer, const Function *function) {
    int opened = names_open_block(printer->names);
    printer->function = function;
    g_string_append_c(printer->code, '\n');
    if (function == printer->program->entry) {
        print_entry(printer);
    } else {
        LINE(printer, "%s {", spell_signature(printer, function));
        print_body(printer);
    }
    LINE(printer, "}");
    names_close_block(printer->names, opened);
}
