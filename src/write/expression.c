// Spells values and places, with only the brackets that a reader or either language needs.
#include "write/printer.h"

#include "write/lower.h"

// Loosest first.
typedef enum {
    BINDS_CHOICE,
    BINDS_LOGIC,
    BINDS_BITS,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_TIGHT,
} Binding;

typedef struct {
    const char *text;
    Binding binding;
} Phrase;

// How an operator binds, and how tightly its operands must. A left operand may also be the same
// operator again, where that chains.
typedef struct {
    Binding binding, left, right;
    bool chains;
    const char *on_vectors; // GLSL's function for it
} Operator;

static const Operator OPERATORS[OP_COUNT] = {
    [OP_ADD] = {BINDS_SUM, BINDS_SUM, BINDS_PRODUCT},
    [OP_SUBTRACT] = {BINDS_SUM, BINDS_SUM, BINDS_PRODUCT},
    [OP_MULTIPLY] = {BINDS_PRODUCT, BINDS_PRODUCT, BINDS_PREFIX},
    [OP_PRODUCT] = {BINDS_PRODUCT, BINDS_PRODUCT, BINDS_PREFIX},
    [OP_DIVIDE] = {BINDS_PRODUCT, BINDS_PRODUCT, BINDS_PREFIX},
    [OP_REMAINDER] = {BINDS_PRODUCT, BINDS_PRODUCT, BINDS_PREFIX},
    [OP_BIT_AND] = {BINDS_BITS, BINDS_PREFIX, BINDS_PREFIX, true},
    [OP_BIT_OR] = {BINDS_BITS, BINDS_PREFIX, BINDS_PREFIX, true},
    [OP_BIT_XOR] = {BINDS_BITS, BINDS_PREFIX, BINDS_PREFIX, true},
    [OP_SHIFT_LEFT] = {BINDS_BITS, BINDS_PREFIX, BINDS_PREFIX},
    [OP_SHIFT_RIGHT] = {BINDS_BITS, BINDS_PREFIX, BINDS_PREFIX},
    [OP_AND] = {BINDS_LOGIC, BINDS_COMPARISON, BINDS_COMPARISON, true},
    [OP_OR] = {BINDS_LOGIC, BINDS_COMPARISON, BINDS_COMPARISON, true},
    [OP_EQUAL] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "equal"},
    [OP_NOT_EQUAL] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "notEqual"},
    [OP_LESS] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "lessThan"},
    [OP_LESS_EQUAL] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "lessThanEqual"},
    [OP_GREATER] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "greaterThan"},
    [OP_GREATER_EQUAL] = {BINDS_COMPARISON, BINDS_SUM, BINDS_SUM, false, "greaterThanEqual"},
    [OP_NOT] = {.on_vectors = "not"},
};

static Phrase spell(Printer *printer, const Node *node);

static Phrase tight(const char *text) {
    return (Phrase){text, BINDS_TIGHT};
}

static const char *name_global(Printer *printer, const Node *global) {
    const char **name = &printer->node_names[global->id];
    if (*name)
        return *name;
    *name = names_claim(printer->names, global->name ? global->name : "state", SCOPE_MODULE);
    const double *start = global->arg_count ? global->args[0]->numbers : nullptr;
    const char *line;
    if (printer->is_wgsl && start)
        line = FORMAT(printer, "%s = %s", *name, print_value(printer, global->type, start));
    else if (printer->is_wgsl || is_cleared_by_loop(global))
        line = print_declarator(printer, global->type, *name);
    else
        line = FORMAT(printer, "%s = %s", print_declarator(printer, global->type, *name),
                      print_value(printer, global->type, start));
    add_line(printer->globals, 0,
             FORMAT(printer, printer->is_wgsl ? "var<private> %s;" : "%s;", line));
    return *name;
}

static Phrase refer(Printer *printer, const Node *node) {
    const char *name = printer->node_names[node->id];
    switch (node->op) {
    case OP_CONSTANT: {
        const char *text = print_constant(printer, node);
        return (Phrase){text, *text == '-' ? BINDS_PREFIX : BINDS_TIGHT};
    }
    case OP_POSITION: return tight(FORMAT(printer, "%s.xy", name));
    case OP_GLOBAL: return tight(name_global(printer, node));
    case OP_UNIFORM:
        if (declared_type(printer, node) == node->type)
            return tight(name);
        return tight(print_construct(printer, node->type, &name, 1));
    case OP_ARGUMENT:
        if (node->is_place && printer->is_wgsl)
            return (Phrase){FORMAT(printer, "*%s", name), BINDS_PREFIX};
        return tight(name);
    default: return plan_of(printer, node)->is_folded ? spell(printer, node) : tight(name);
    }
}

static const char *operand(Printer *printer, const Node *node, Binding least) {
    Phrase phrase = refer(printer, node);
    return phrase.binding < least ? FORMAT(printer, "(%s)", phrase.text) : phrase.text;
}

static const char *argument(Printer *printer, const Node *node, bool is_last) {
    if (!printer->is_wgsl)
        return print_expression(printer, node);
    if (node->type->kind == TYPE_TEXTURE)
        return FORMAT(printer, "%s, %s", printer->node_names[node->id],
                      printer->sampler_names[node->id]);
    if (node->is_place)
        return FORMAT(printer, node->op == OP_ARGUMENT ? "%s" : "&%s",
                      printer->node_names[node->id]);
    // WGSL would take `a < b, c > d` for a template.
    bool may_open_template = !is_last && node->type->scalar == TYPE_BOOL;
    return operand(printer, node, may_open_template ? BINDS_SUM : BINDS_CHOICE);
}

static const char **arguments(Printer *printer, const Node *node) {
    const char **texts = NEW_ARRAY(printer->arena, const char *, node->arg_count);
    for (int i = 0; i < node->arg_count; i++)
        texts[i] = argument(printer, node->args[i], i == node->arg_count - 1);
    return texts;
}

static Phrase call(Printer *printer, const char *function, const Node *node) {
    const char *list = print_list(printer, arguments(printer, node), node->arg_count);
    return tight(FORMAT(printer, "%s(%s)", function, list));
}

static bool is_light(const Printer *printer, const Node *node) {
    if (!plan_of(printer, node)->is_folded)
        return true;
    for (int i = 0; i < node->arg_count; i++)
        if (!is_light(printer, node->args[i]))
            return false;
    return node->op != OP_CALL && OPS[node->op].family != FAMILY_LOOKUP;
}

// Whether it is a logical operation that is spelled as one on bits. WGSL's `&&` is a branch, and
// software WebGPU can take minutes to compile a loop that has dozens.
static bool is_eager_logic(const Printer *printer, const Node *node) {
    return printer->is_wgsl && (node->op == OP_AND || node->op == OP_OR) &&
           (node->type->kind == TYPE_VECTOR ||
            (printer->for_page && is_light(printer, node->args[1])));
}

// What a language calls an operation on these operands; nullptr when it needs a helper.
static const char *spelling_of(const Printer *printer, const Node *node) {
    const Type *first = node->args[0]->type;
    if (printer->is_wgsl) {
        if (is_eager_logic(printer, node))
            return node->op == OP_AND ? "&" : "|";
        return node->op == OP_SAMPLE && node->arg_count == 3 ? "textureSampleBias"
                                                             : OPS[node->op].wgsl;
    }
    if (first->kind == TYPE_VECTOR && OPERATORS[node->op].on_vectors)
        return OPERATORS[node->op].on_vectors;
    if (node->op == OP_MULTIPLY && first->kind == TYPE_MATRIX && node->args[1]->type == first)
        return "matrixCompMult";
    if (node->op == OP_REMAINDER && first->scalar == TYPE_FLOAT)
        return nullptr;
    return OPS[node->op].glsl;
}

static Phrase spell_operation(Printer *printer, const Node *node) {
    const char *spelling = spelling_of(printer, node);
    if (!spelling)
        spelling = print_helper(printer, OPS[node->op].name, node->args[0]->type);
    if (g_ascii_isalpha(*spelling))
        return call(printer, spelling, node);
    if (node->arg_count == 1)
        return (Phrase){
            FORMAT(printer, "%s%s", spelling, operand(printer, node->args[0], BINDS_TIGHT)),
            BINDS_PREFIX};

    bool is_eager = is_eager_logic(printer, node);
    const Operator *rule = &OPERATORS[is_eager ? OP_BIT_AND : node->op];
    bool is_chained = rule->chains && node->args[0]->op == node->op &&
                      is_eager_logic(printer, node->args[0]) == is_eager;
    const char *left = operand(printer, node->args[0], is_chained ? rule->binding : rule->left);
    const char *right = operand(printer, node->args[1], rule->right);
    return (Phrase){FORMAT(printer, "%s %s %s", left, spelling, right), rule->binding};
}

static Phrase spell_swizzle(Printer *printer, const Node *node) {
    const Node *whole = node->args[0];
    char letters[5] = {};
    for (int i = 0; i < node->type->count; i++)
        letters[i] = "xyzw"[node->lanes[i]];
    const char *text = whole->op == OP_POSITION ? printer->node_names[whole->id]
                                                : operand(printer, whole, BINDS_TIGHT);
    return tight(FORMAT(printer, "%s.%s", text, letters));
}

static Phrase spell_index(Printer *printer, const Node *node) {
    const char *whole = operand(printer, node->args[0], BINDS_TIGHT);
    const char *item = FORMAT(printer, "%s[%s]", whole, print_expression(printer, node->args[1]));
    if (printer->is_wgsl || node->type->kind != TYPE_ARRAY)
        return tight(item);
    return tight(FORMAT(printer, "%s.%s", item, print_field(printer, node->type, 0)));
}

static Phrase spell_bitcast(Printer *printer, const Node *node) {
    TypeKind from = node->args[0]->type->scalar, to = node->type->scalar;
    const char *function = print_type(printer, node->type);
    if (from != to && (from == TYPE_FLOAT || to == TYPE_FLOAT)) {
        if (printer->is_wgsl)
            function = FORMAT(printer, "bitcast<%s>", function);
        else if (from == TYPE_FLOAT)
            function = to == TYPE_INT ? "floatBitsToInt" : "floatBitsToUint";
        else
            function = from == TYPE_INT ? "intBitsToFloat" : "uintBitsToFloat";
    }
    return call(printer, function, node);
}

static Phrase spell_select(Printer *printer, const Node *node) {
    if (printer->is_wgsl || !type_is_scalar(node->args[2]->type))
        return call(printer, printer->is_wgsl ? "select" : "mix", node);
    const char *condition = operand(printer, node->args[2], BINDS_LOGIC);
    const char *if_true = operand(printer, node->args[1], BINDS_LOGIC);
    const char *if_false = operand(printer, node->args[0], BINDS_CHOICE);
    return (Phrase){FORMAT(printer, "%s ? %s : %s", condition, if_true, if_false), BINDS_CHOICE};
}

// WGSL's two texture functions that take no sampler.
static Phrase spell_texel_query(Printer *printer, const Node *node) {
    const char **texts = arguments(printer, node);
    texts[0] = printer->node_names[node->args[0]->id];
    const char *text = FORMAT(printer, "%s(%s)", spelling_of(printer, node),
                              print_list(printer, texts, node->arg_count));
    bool is_unsigned = printer->is_wgsl && node->op == OP_TEXTURE_SIZE;
    return tight(is_unsigned ? print_construct(printer, node->type, &text, 1) : text);
}

static Phrase spell(Printer *printer, const Node *node) {
    const Node *first = node->arg_count ? node->args[0] : nullptr;
    switch (node->op) {
    case OP_CALL: return call(printer, printer->function_names[node->callee->id], node);
    case OP_LOAD: return refer(printer, first);
    case OP_MEMBER: {
        const char *whole = operand(printer, first, BINDS_TIGHT);
        return tight(
            FORMAT(printer, "%s.%s", whole, print_field(printer, first->type, node->field)));
    }
    case OP_INDEX: return spell_index(printer, node);
    case OP_SWIZZLE: return spell_swizzle(printer, node);
    case OP_CONVERT:
        if (first->op == OP_UNIFORM && declared_type(printer, first) == node->type)
            return tight(printer->node_names[first->id]);
        [[fallthrough]];
    case OP_CONSTRUCT:
        return tight(
            print_construct(printer, node->type, arguments(printer, node), node->arg_count));
    case OP_BITCAST: return spell_bitcast(printer, node);
    case OP_SELECT: return spell_select(printer, node);
    case OP_FETCH:
    case OP_TEXTURE_SIZE: return spell_texel_query(printer, node);
    default: return spell_operation(printer, node);
    }
}

const char *print_expression(Printer *printer, const Node *node) {
    return refer(printer, node).text;
}

const char *print_definition(Printer *printer, const Node *node) {
    return spell(printer, node).text;
}

const char *print_negation(Printer *printer, const Node *condition) {
    if (is_folded(printer, condition, OP_NOT))
        return print_expression(printer, condition->args[0]);
    return FORMAT(printer, "!%s", operand(printer, condition, BINDS_TIGHT));
}

// Whether two nodes are spelled alike and name the same thing, with no call that might differ.
static bool name_the_same(const Printer *printer, const Node *one, const Node *other) {
    if (is_folded(printer, one, OP_LOAD))
        return name_the_same(printer, one->args[0], other);
    if (is_folded(printer, other, OP_LOAD))
        return name_the_same(printer, one, other->args[0]);
    if (one == other)
        return true;
    if (one->op != other->op || one->type != other->type)
        return false;
    if (one->op == OP_CONSTANT)
        return type_is_scalar(one->type) && one->numbers[0] == other->numbers[0];
    if (!plan_of(printer, one)->is_folded || !plan_of(printer, other)->is_folded ||
        !op_is_pure(one->op) || one->arg_count != other->arg_count ||
        (one->op == OP_MEMBER && one->field != other->field))
        return false;
    for (int i = 0; one->op == OP_SWIZZLE && i < one->type->count; i++)
        if (one->lanes[i] != other->lanes[i])
            return false;
    for (int i = 0; i < one->arg_count; i++)
        if (!name_the_same(printer, one->args[i], other->args[i]))
            return false;
    return true;
}

// In `place = place + change` and its like, the change; otherwise nullptr.
static const Node *change_in(const Printer *printer, const Node *place, const Node *value) {
    Binding binding = OPERATORS[value->op].binding;
    if (!plan_of(printer, value)->is_folded || (binding != BINDS_BITS && binding < BINDS_SUM))
        return nullptr;
    const char *sign = spelling_of(printer, value);
    if (!sign || g_ascii_isalpha(*sign))
        return nullptr;
    if (name_the_same(printer, place, value->args[0]))
        return value->args[1];
    bool commutes = value->op == OP_ADD || value->op == OP_MULTIPLY;
    return commutes && name_the_same(printer, place, value->args[1]) ? value->args[0] : nullptr;
}

const char *print_assignment(Printer *printer, const Node *store) {
    const Node *place = store->args[0], *value = store->args[1];
    const Node *change = change_in(printer, place, value);
    Phrase target = refer(printer, place);
    if (!change)
        return FORMAT(printer, "%s = %s", target.text, print_expression(printer, value));

    const char *sign = spelling_of(printer, value);
    bool can_count = printer->is_wgsl
                         ? place->type->kind == TYPE_INT || place->type->kind == TYPE_UINT
                         : type_is_scalar(place->type);
    if (can_count && OPERATORS[value->op].binding == BINDS_SUM && target.binding == BINDS_TIGHT &&
        change->op == OP_CONSTANT && change->numbers[0] == 1)
        return FORMAT(printer, "%s%s%s", target.text, sign, sign);
    return FORMAT(printer, "%s %s= %s", target.text, sign, print_expression(printer, change));
}
