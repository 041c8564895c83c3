// The expressions that size an ISF pass, such as "max(floor($WIDTH * $quality), 8.0)".
#include <string.h>

#include "base/limits.h"
#include "read/import/import.h"

constexpr int LONGEST_EXPRESSION = LIMIT_NESTING; // in characters, which bounds its depth too

typedef struct {
    Arena *arena;
    const char *at;
    GHashTable *inputs;
    bool has_failed;
} Parser;

static bool take(Parser *parser, char character) {
    parser->at += strspn(parser->at, " \t");
    bool is_there = *parser->at == character;
    parser->at += is_there;
    return is_there;
}

static const char *take_word(Parser *parser) {
    const char *word = text_find(parser->arena, parser->at, "\\A\\w*", 0);
    parser->at += strlen(word);
    return word;
}

static const Formula *fail(Parser *parser) {
    parser->has_failed = true;
    return formula_number(parser->arena, 0);
}

static const Formula *read_sum(Parser *parser);

static const Formula *read_variable(Parser *parser) {
    const char *name = take_word(parser), *parameter = g_hash_table_lookup(parser->inputs, name);
    if (g_str_equal(name, "WIDTH") || g_str_equal(name, "HEIGHT"))
        return picture_side(parser->arena, *name == 'H');
    return parameter ? formula_value(parser->arena, parameter, 0) : fail(parser);
}

static const Formula *read_call(Parser *parser) {
    Arena *arena = parser->arena;
    const char *name = take_word(parser);
    if (!take(parser, '('))
        return fail(parser);
    const Formula *half = formula_number(arena, 0.5), *first = read_sum(parser);
    const Formula *second = take(parser, ',') ? read_sum(parser) : nullptr;
    if (!take(parser, ')'))
        return fail(parser);
    if (!second && g_str_equal(name, "sqrt"))
        return FORMULA(arena, POW, first, half);
    if (!second && g_str_equal(name, "round"))
        return FORMULA(arena, FLOOR, FORMULA(arena, ADD, first, half));
    for (FormulaOp op = 0; op < FORMULA_OP_COUNT; op++) {
        if (FORMULAS[op].arity == (second ? 2 : 1) && g_str_equal(FORMULAS[op].name, name))
            return arena_copy(arena, &(Formula){op, .args = {first, second}}, sizeof(Formula));
    }
    return fail(parser);
}

static const Formula *read_factor(Parser *parser) {
    Arena *arena = parser->arena;
    if (take(parser, '-'))
        return FORMULA(arena, SUBTRACT, formula_number(arena, 0), read_factor(parser));
    if (take(parser, '$'))
        return read_variable(parser);
    if (take(parser, '(')) {
        const Formula *inner = read_sum(parser);
        return take(parser, ')') ? inner : fail(parser);
    }
    const char *digits = text_find(arena, parser->at, "\\A(\\d{1,9}\\.?\\d*|\\.\\d+)", 0);
    if (!digits)
        return read_call(parser);
    parser->at += strlen(digits);
    return formula_number(arena, g_ascii_strtod(digits, nullptr));
}

static const Formula *read_product(Parser *parser) {
    for (const Formula *left = read_factor(parser);;) {
        if (take(parser, '*'))
            left = FORMULA(parser->arena, MULTIPLY, left, read_factor(parser));
        else if (take(parser, '/'))
            left = FORMULA(parser->arena, DIVIDE, left, read_factor(parser));
        else
            return left;
    }
}

static const Formula *read_sum(Parser *parser) {
    for (const Formula *left = read_product(parser);;) {
        if (take(parser, '+'))
            left = FORMULA(parser->arena, ADD, left, read_product(parser));
        else if (take(parser, '-'))
            left = FORMULA(parser->arena, SUBTRACT, left, read_product(parser));
        else
            return left;
    }
}

const Formula *isf_size(Arena *arena, const char *text, GHashTable *inputs) {
    Parser parser = {arena, text, inputs, false};
    const Formula *size = strlen(text) <= LONGEST_EXPRESSION ? read_sum(&parser) : nullptr;
    return !parser.has_failed && !*parser.at ? size : nullptr;
}
