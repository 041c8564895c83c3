// Splits WGSL text into tokens, and tells template lists from comparisons on the way.
#include "read/wgsl/token.h"

#include <string.h>

// A `<` after a name, which a `>` inside the same brackets would make a template list.
typedef struct {
    int token, brackets;
} Opening;

typedef struct {
    Arena *arena;
    Bailout *failure;
    const Source *source;
    const char *at;
    int line, column;
    LIST(Token) tokens;
    LIST(Opening) openings;
    int brackets;
} Lexer;

// Each comes before its own prefixes.
static const char *const LONG_SYMBOLS[] = {
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "->",  "++",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
};

static Location here(const Lexer *lexer) {
    return source_locate(lexer->source, lexer->line, lexer->column);
}

static void advance(Lexer *lexer, size_t bytes) {
    for (const char *end = lexer->at + bytes; lexer->at < end;
         lexer->at = g_utf8_next_char(lexer->at)) {
        bool is_line_end = *lexer->at == '\n';
        lexer->line += is_line_end;
        lexer->column = is_line_end ? 1 : lexer->column + 1;
    }
}

static bool next_is(const Lexer *lexer, const char *text) {
    return strncmp(lexer->at, text, strlen(text)) == 0;
}

// Block comments nest.
static void skip_block_comment(Lexer *lexer) {
    Location start = here(lexer);
    int depth = 0;
    do {
        if (!*lexer->at)
            FAIL(lexer, start, "this comment is never closed");
        int change = next_is(lexer, "/*") - next_is(lexer, "*/");
        depth += change;
        advance(lexer, change ? 2 : 1);
    } while (depth > 0);
}

static bool is_blank(gunichar character) {
    bool is_direction_mark = character == 0x200e || character == 0x200f;
    return g_unichar_isspace(character) || character == '\v' || character == 0x85 ||
           is_direction_mark;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        if (next_is(lexer, "//"))
            advance(lexer, strcspn(lexer->at, "\n"));
        else if (next_is(lexer, "/*"))
            skip_block_comment(lexer);
        else if (is_blank(g_utf8_get_char(lexer->at)))
            advance(lexer, 1);
        else
            return;
    }
}

static size_t word_length(const char *text) {
    const char *end = text;
    for (;; end = g_utf8_next_char(end)) {
        gunichar character = g_utf8_get_char(end);
        if (character != '_' && !g_unichar_isalnum(character) && !g_unichar_ismark(character))
            return end - text;
    }
}

// All that could belong to the number, so that a malformed one is reported whole.
static size_t number_length(const char *text) {
    char exponent = text[0] == '0' && g_ascii_tolower(text[1]) == 'x' ? 'p' : 'e';
    size_t length = 1;
    while (g_ascii_isalnum(text[length]) || text[length] == '.' ||
           ((text[length] == '+' || text[length] == '-') &&
            g_ascii_tolower(text[length - 1]) == exponent))
        length++;
    return length;
}

static size_t symbol_length(Lexer *lexer) {
    for (size_t i = 0; i < G_N_ELEMENTS(LONG_SYMBOLS); i++)
        if (next_is(lexer, LONG_SYMBOLS[i]))
            return strlen(LONG_SYMBOLS[i]);
    if (strchr("()[]{}<>.,:;@=+-*/%&|^~!", *lexer->at))
        return 1;
    if (*lexer->at == '?')
        FAIL(lexer, here(lexer), "WGSL has no '?' operator: use select(if_false, if_true, test)");
    if (*lexer->at == '#')
        FAIL(lexer, here(lexer), "WGSL has no preprocessor: only #include is read");
    gunichar character = g_utf8_get_char(lexer->at);
    if (!g_unichar_isgraph(character))
        FAIL(lexer, here(lexer), "unexpected character U+%04X", character);
    FAIL(lexer, here(lexer), "unexpected character '%.*s'",
         (int)(g_utf8_next_char(lexer->at) - lexer->at), lexer->at);
}

static void take(Lexer *lexer, TokenKind kind, size_t length) {
    const char *text = arena_string(lexer->arena, lexer->at, length);
    PUSH(lexer->arena, lexer->tokens, (Token){kind, text, here(lexer)});
    advance(lexer, length);
}

static bool has_opening_here(const Lexer *lexer) {
    return lexer->openings.count > 0 &&
           lexer->openings.items[lexer->openings.count - 1].brackets >= lexer->brackets;
}

// The specification's template list discovery, applied to the symbol just taken.
static void track_openings(Lexer *lexer) {
    int index = lexer->tokens.count - 1;
    const Token *token = &lexer->tokens.items[index];
    int single = token->text[1] ? ' ' : token->text[0];
    if (single == '<' && index > 0 && token[-1].kind == TOKEN_WORD) {
        PUSH(lexer->arena, lexer->openings, (Opening){index, lexer->brackets});
    } else if (strchr("([", single)) {
        lexer->brackets++;
    } else if (strchr("=;{:", single)) {
        lexer->openings.count = lexer->brackets = 0;
    } else if (strchr(")]", single) || g_str_equal(token->text, "&&") ||
               g_str_equal(token->text, "||")) {
        while (has_opening_here(lexer))
            lexer->openings.count--;
        if (single != ' ' && lexer->brackets > 0)
            lexer->brackets--;
    }
}

static void take_token(Lexer *lexer) {
    const char *at = lexer->at;
    if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]))) {
        take(lexer, TOKEN_NUMBER, number_length(at));
    } else if (word_length(at) > 0) {
        take(lexer, TOKEN_WORD, word_length(at));
    } else if (*at == '>' && has_opening_here(lexer)) {
        Opening opening = lexer->openings.items[--lexer->openings.count];
        lexer->tokens.items[opening.token].kind = TOKEN_TEMPLATE_START;
        take(lexer, TOKEN_TEMPLATE_END, 1);
    } else {
        take(lexer, TOKEN_SYMBOL, symbol_length(lexer));
        track_openings(lexer);
    }
}

const Token *wgsl_tokens(Arena *arena, const Source *source, Bailout *failure) {
    Lexer lexer = {arena, failure, source, source->text, .line = 1, .column = 1};
    Location end = here(&lexer);
    for (skip_blanks(&lexer); *lexer.at; skip_blanks(&lexer)) {
        take_token(&lexer);
        end = here(&lexer);
    }
    PUSH(arena, lexer.tokens, (Token){TOKEN_END, "", end});
    return lexer.tokens.items;
}
