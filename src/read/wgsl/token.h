// WGSL text as a list of tokens.
#pragma once

#include "read/source.h"
#include "read/wgsl/failure.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_SYMBOL,
    TOKEN_TEMPLATE_START, // the < and > of `vec2<f32>`, which are not comparisons
    TOKEN_TEMPLATE_END,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    Location where;
} Token;

// The last token is TOKEN_END. `--` comes as two tokens, because `a--b` is a subtraction.
const Token *wgsl_tokens(Arena *arena, const Source *source, Bailout *failure);
