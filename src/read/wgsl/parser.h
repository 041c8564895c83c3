// What the two halves of the recursive descent parser share.
#pragma once

#include "read/wgsl/syntax.h"

typedef struct {
    Arena *arena;
    Bailout *failure;
    const Token *next;
    int else_ifs; // that the statement being read is inside
} Parser;

// Each takes the next token if it is the right one, and returns it.
const Token *wgsl_accept(Parser *parser, const char *text);
const Token *wgsl_expect(Parser *parser, const char *text);
const Token *wgsl_expect_name(Parser *parser);

G_NORETURN void wgsl_expected(Parser *parser, const char *what);

// Steps over the commas of a list. False once it has taken the closing token.
bool wgsl_list_goes_on(Parser *parser, int items_so_far, const char *closing);

Expression *wgsl_parse_expression(Parser *parser);
Expression *wgsl_parse_unary(Parser *parser);
Expression *wgsl_parse_type(Parser *parser);
ExpressionList wgsl_parse_templates(Parser *parser);
Attributes wgsl_parse_attributes(Parser *parser);
