// WGSL as a tree, before names and types mean anything. A type is written as an expression.
#pragma once

#include <string.h>

#include "read/wgsl/token.h"

typedef struct Expression Expression;
typedef LIST(Expression *) ExpressionList;

typedef enum {
    EXPRESSION_LITERAL,
    EXPRESSION_NAME,   // token<templates>
    EXPRESSION_CALL,   // token<templates>(operands)
    EXPRESSION_UNARY,  // token operand
    EXPRESSION_BINARY, // operand operator operand operator ..., from left to right
    EXPRESSION_INDEX,  // operand[operand]
    EXPRESSION_MEMBER, // operand.token
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    const Token *token;
    ExpressionList templates, operands;
    LIST(const Token *) operators;
};

// Each is a name or a call, without its @.
typedef ExpressionList Attributes;

typedef struct Declaration Declaration;
typedef struct Statement Statement;
typedef LIST(Declaration *) DeclarationList;
typedef LIST(Statement *) StatementList;

typedef enum {
    DECLARATION_CONST,
    DECLARATION_OVERRIDE,
    DECLARATION_VAR,
    DECLARATION_LET,
    DECLARATION_ALIAS,
    DECLARATION_STRUCT,
    DECLARATION_FUNCTION,
    DECLARATION_ASSERT, // const_assert value
    DECLARATION_PART,   // a struct's member or a function's parameter
} DeclarationKind;

struct Declaration {
    DeclarationKind kind;
    const Token *name;
    Attributes attributes;
    const Token *address_space; // of a var, or nullptr
    Expression *type, *value;   // either may be nullptr; a function's type is its result's
    Attributes result_attributes;
    DeclarationList parts;
    StatementList body;
};

typedef enum {
    STATEMENT_DECLARE,
    STATEMENT_ASSIGN, // target token value, where ++ and -- have no value and _ is no target
    STATEMENT_CALL,   // value
    STATEMENT_BLOCK,  // body
    STATEMENT_IF,     // if value body else tail
    STATEMENT_SWITCH, // switch value, with cases as its body
    STATEMENT_CASE,   // case selectors body
    STATEMENT_LOOP,   // loop { body continuing tail }
    STATEMENT_WHILE,  // while value body, with a for loop's step as its tail
    STATEMENT_BREAK_IF,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_DISCARD,
} StatementKind;

struct Statement {
    StatementKind kind;
    const Token *token;
    Declaration *declaration;
    Expression *target, *value;
    ExpressionList selectors;
    bool is_default;
    StatementList body, tail;
};

// The declarations at module scope.
DeclarationList wgsl_parse(Arena *arena, const Token *tokens, Bailout *failure);

// The attribute of that name, or nullptr.
const Expression *wgsl_attribute(const Attributes *attributes, const char *name);

static inline bool token_is(const Token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}
