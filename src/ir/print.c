// The program form as a listing, a node to a line.
#include "ir/passes.h"

typedef struct {
    Arena *arena;
    GString *text;
} Printer;

static void print_numbers(Printer *printer, const Node *constant) {
    bool is_scalar = type_is_scalar(constant->type);
    if (!is_scalar)
        g_string_append_printf(printer->text, "%s(", type_name(printer->arena, constant->type));
    for (int i = 0; i < constant->type->scalars; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        const char *format = type_scalar_at(constant->type, i) == TYPE_FLOAT ? "%.9g" : "%.0f";
        g_string_append_printf(
            printer->text, "%s%s", i ? ", " : "",
            g_ascii_formatd(digits, sizeof digits, format, constant->numbers[i]));
    }
    g_string_append(printer->text, is_scalar ? "" : ")");
}

static void print_operand(Printer *printer, const Node *node) {
    if (node->op == OP_CONSTANT)
        print_numbers(printer, node);
    else if (node->op == OP_POSITION)
        g_string_append(printer->text, "position");
    else
        g_string_append_printf(printer->text, "%s%%%d", node->name ? node->name : "", node->id);
}

static void print_declaration(Printer *printer, const Node *node) {
    print_operand(printer, node);
    g_string_append_printf(printer->text, ": %s%s", node->is_place ? "&" : "",
                           type_name(printer->arena, node->type));
}

static void print_detail(Printer *printer, const Node *node) {
    if (node->op == OP_CALL) {
        g_string_append_printf(printer->text, " %s", node->callee->name);
    } else if (node->op == OP_MEMBER) {
        g_string_append_printf(printer->text, ".%s", node->args[0]->type->fields[node->field].name);
    } else if (node->op == OP_SWIZZLE) {
        g_string_append_c(printer->text, '.');
        for (int i = 0; i < node->type->count; i++)
            g_string_append_c(printer->text, "xyzw"[node->lanes[i]]);
    } else if (node->op == OP_CASE && node->is_default) {
        g_string_append(printer->text, " default");
    } else if (node->op == OP_UNIFORM && node->uniform->input != INPUT_PARAMETER) {
        g_string_append_printf(printer->text, " %s", INPUTS[node->uniform->input].name);
    }
}

static void print_node(Printer *printer, const Node *node, int indent) {
    g_string_append_printf(printer->text, "%*s", indent, "");
    if (node->type != type_void()) {
        print_declaration(printer, node);
        g_string_append(printer->text, " = ");
    }
    g_string_append(printer->text, OPS[node->op].name);
    print_detail(printer, node);
    for (int i = 0; i < node->arg_count; i++) {
        g_string_append(printer->text, i ? ", " : " ");
        print_operand(printer, node->args[i]);
    }
    if (node->where.line && !(node->previous && node->previous->where.line == node->where.line))
        g_string_append_printf(printer->text, "  ; line %d", node->where.line);
    g_string_append_c(printer->text, '\n');

    EACH_NODE (inner, &node->body)
        print_node(printer, inner, indent + 4);
    if (node->tail.first)
        g_string_append_printf(printer->text, "%*s%s\n", indent, "",
                               node->op == OP_IF ? "else" : "then");
    EACH_NODE (inner, &node->tail)
        print_node(printer, inner, indent + 4);
}

static void print_function(Printer *printer, const Function *function, const char *keyword) {
    g_string_append_printf(printer->text, "\n%s %s(", keyword, function->name);
    for (int i = 0; i < function->arguments.count; i++) {
        g_string_append(printer->text, i ? ", " : "");
        print_declaration(printer, function->arguments.items[i]);
    }
    g_string_append_printf(printer->text, "): %s\n", type_name(printer->arena, function->result));
    EACH_NODE (node, &function->body)
        print_node(printer, node, 4);
}

const char *ir_print(Arena *arena, const Program *program) {
    Printer printer = {arena, arena_text(arena)};
    g_string_append_printf(printer.text, "origin %s left\n",
                           program->origin == ORIGIN_TOP_LEFT ? "top" : "bottom");
    const NodeList *leaves[] = {&program->uniforms, &program->textures, &program->globals};
    for (size_t i = 0; i < G_N_ELEMENTS(leaves); i++) {
        EACH (leaf, *leaves[i])
            print_node(&printer, *leaf, 0);
    }
    EACH (function, program->functions)
        print_function(&printer, *function, *function == program->entry ? "entry" : "function");
    return printer.text->str;
}
