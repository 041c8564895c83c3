// Parses expressions, and the types and attributes that look like them.
#include "read/wgsl/parser.h"

static const char *const KEYWORDS[] = {
    "_",          "alias",   "break",      "case",    "const", "const_assert", "continue",
    "continuing", "default", "diagnostic", "discard", "else",  "enable",       "false",
    "fn",         "for",     "if",         "let",     "loop",  "override",     "requires",
    "return",     "struct",  "switch",     "true",    "var",   "while",        nullptr,
};

// Operators from the loosest to the tightest. WGSL wants brackets between some of them; without
// brackets they group as in C.
static const char *const PRECEDENCE[][7] = {
    {"||"},       {"&&"},     {"|"},           {"^"}, {"&"}, {"==", "!=", "<", "<=", ">", ">="},
    {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"},
};

static const char *const UNARY_OPERATORS[] = {"-", "!", "~", "*", "&", nullptr};

const Token *wgsl_accept(Parser *parser, const char *text) {
    return token_is(parser->next, text) ? parser->next++ : nullptr;
}

void wgsl_expected(Parser *parser, const char *what) {
    const Token *found = parser->next;
    if (found->kind == TOKEN_END)
        FAIL(parser, found->where, "expected %s, but the file ends here", what);
    FAIL(parser, found->where, "expected %s, but found '%s'", what, found->text);
}

const Token *wgsl_expect(Parser *parser, const char *text) {
    if (token_is(parser->next, text))
        return parser->next++;
    if (!g_str_equal(text, ";"))
        wgsl_expected(parser, arena_format(parser->arena, "'%s'", text));

    // The next token may be lines away from where the semicolon belongs.
    const Token *last = parser->next - 1;
    Location where = last->where;
    where.column += (int)g_utf8_strlen(last->text, -1);
    FAIL(parser, where, "expected ';' after '%s'", last->text);
}

static bool is_name(const Token *token) {
    return token->kind == TOKEN_WORD && !g_strv_contains(KEYWORDS, token->text);
}

const Token *wgsl_expect_name(Parser *parser) {
    if (!is_name(parser->next))
        wgsl_expected(parser, "a name");
    return parser->next++;
}

bool wgsl_list_goes_on(Parser *parser, int items_so_far, const char *closing) {
    if (items_so_far > 0 && !token_is(parser->next, closing) && !wgsl_accept(parser, ","))
        wgsl_expected(parser, arena_format(parser->arena, "',' or '%s'", closing));
    return !wgsl_accept(parser, closing);
}

static Expression *expression(Parser *parser, ExpressionKind kind, const Token *token,
                              Expression *first_operand) {
    Expression *made = NEW(parser->arena, Expression);
    *made = (Expression){.kind = kind, .token = token};
    if (first_operand)
        PUSH(parser->arena, made->operands, first_operand);
    return made;
}

static ExpressionList parse_list(Parser *parser, const char *closing) {
    ExpressionList list = {};
    while (wgsl_list_goes_on(parser, list.count, closing))
        PUSH(parser->arena, list, wgsl_parse_expression(parser));
    return list;
}

ExpressionList wgsl_parse_templates(Parser *parser) {
    if (parser->next->kind != TOKEN_TEMPLATE_START)
        return (ExpressionList){};
    parser->next++;
    return parse_list(parser, ">");
}

Expression *wgsl_parse_type(Parser *parser) {
    if (!is_name(parser->next))
        wgsl_expected(parser, "a type");
    Expression *type = expression(parser, EXPRESSION_NAME, parser->next++, nullptr);
    type->templates = wgsl_parse_templates(parser);
    return type;
}

static Expression *with_arguments(Parser *parser, Expression *name) {
    if (wgsl_accept(parser, "(")) {
        name->kind = EXPRESSION_CALL;
        name->operands = parse_list(parser, ")");
    }
    return name;
}

Attributes wgsl_parse_attributes(Parser *parser) {
    Attributes attributes = {};
    while (wgsl_accept(parser, "@")) {
        if (parser->next->kind != TOKEN_WORD)
            wgsl_expected(parser, "an attribute");
        Expression *name = expression(parser, EXPRESSION_NAME, parser->next++, nullptr);
        PUSH(parser->arena, attributes, with_arguments(parser, name));
    }
    return attributes;
}

const Expression *wgsl_attribute(const Attributes *attributes, const char *name) {
    EACH (attribute, *attributes)
        if (token_is((*attribute)->token, name))
            return *attribute;
    return nullptr;
}

static Expression *parse_primary(Parser *parser) {
    const Token *token = parser->next;
    if (token->kind == TOKEN_NUMBER || token_is(token, "true") || token_is(token, "false"))
        return expression(parser, EXPRESSION_LITERAL, parser->next++, nullptr);
    if (is_name(token))
        return with_arguments(parser, wgsl_parse_type(parser));
    if (!wgsl_accept(parser, "("))
        wgsl_expected(parser, "an expression");
    Expression *inner = wgsl_parse_expression(parser);
    wgsl_expect(parser, ")");
    return inner;
}

static Expression *parse_postfix(Parser *parser) {
    Expression *whole = parse_primary(parser);
    for (;;) {
        const Token *bracket = wgsl_accept(parser, "[");
        if (bracket) {
            whole = expression(parser, EXPRESSION_INDEX, bracket, whole);
            PUSH(parser->arena, whole->operands, wgsl_parse_expression(parser));
            wgsl_expect(parser, "]");
        } else if (wgsl_accept(parser, ".")) {
            whole = expression(parser, EXPRESSION_MEMBER, wgsl_expect_name(parser), whole);
        } else {
            return whole;
        }
    }
}

Expression *wgsl_parse_unary(Parser *parser) {
    const Token *token = parser->next;
    wgsl_descend(parser->failure, token->where);
    Expression *result;
    if (g_strv_contains(UNARY_OPERATORS, token->text)) {
        parser->next++;
        result = expression(parser, EXPRESSION_UNARY, token, wgsl_parse_unary(parser));
    } else {
        result = parse_postfix(parser);
    }
    wgsl_ascend(parser->failure);
    return result;
}

// A run of operators of one level is one node, so that a long sum is not a deep tree.
static Expression *parse_binary(Parser *parser, size_t level) {
    if (level == G_N_ELEMENTS(PRECEDENCE))
        return wgsl_parse_unary(parser);
    Expression *first = parse_binary(parser, level + 1), *run = nullptr;
    while (parser->next->kind == TOKEN_SYMBOL &&
           g_strv_contains(PRECEDENCE[level], parser->next->text)) {
        if (!run)
            run = expression(parser, EXPRESSION_BINARY, parser->next, first);
        PUSH(parser->arena, run->operators, parser->next++);
        PUSH(parser->arena, run->operands, parse_binary(parser, level + 1));
    }
    return run ? run : first;
}

Expression *wgsl_parse_expression(Parser *parser) {
    return parse_binary(parser, 0);
}
