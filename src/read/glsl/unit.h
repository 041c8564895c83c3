// A GLSL shader as tokens, on its way from the author's dialect to the one that glslang compiles.
//
// glslang is given one token on each line, so that the line of an error or of an instruction
// names a token, and through it the author's line and what was being declared there.
#pragma once

#include "host/host.h"
#include "read/pattern.h"
#include "read/source.h"

#include <string.h>

// Put before a name that glslang would take for something else; read_glsl takes it off again.
#define ESCAPE "scrim_own_"

// A macro that expands to nothing.
#define NOTHING ESCAPE "NOTHING"

constexpr int NO_TOKEN = -1;

typedef struct {
    const char *text;     // as the author wrote it
    const char *spelling; // as glslang gets it
    int line;             // in the source's text
    int parent;           // the bracket that it stands in
    int partner;          // of an opening bracket: the one that closes it; else the token itself
    bool sets_global;     // part of a global's initial value
    bool sets_constant;   // part of a constant's value
} Token;

typedef enum { SCOPE_GLOBAL, SCOPE_LOCAL, SCOPE_ARGUMENT, SCOPE_FIELD } Scope;
typedef enum { DECLARES_VARIABLE, DECLARES_FUNCTION, DECLARES_STRUCT } Declares;

// One declared name. The numbers are tokens.
typedef struct {
    Declares what;
    Scope scope;
    int type, name;
    int value; // the `=` or a function's `{`, or NO_TOKEN
    int end;   // just past it
} Declaration;

typedef struct {
    Arena *arena;
    const Source *source;
    Log *log;
    LIST(Token) tokens;
    LIST(Declaration) declarations;
    GHashTable *globals; // each name in the global scope or a uniform block, to its Declaration
    GString *provided;   // declarations that the dialect takes for granted
    const char *wrapper; // a `main` for a shader that has none
    int entry;           // the name of the author's entry point
    bool is_shadertoy;
} Unit;

static inline const char *token_text(const Unit *unit, int token) {
    return token >= 0 && token < unit->tokens.count ? unit->tokens.items[token].text : "";
}

static inline bool token_is(const Unit *unit, int token, const char *text) {
    return strcmp(token_text(unit, token), text) == 0;
}

// macros.c
const char *mend_macros(Arena *arena, const char *text);

// tokens.c
bool unit_read_tokens(Unit *unit, const char *epilogue); // runs the preprocessor
bool token_is_word(const Unit *unit, int token);
bool token_is_number(const Unit *unit, int token);
bool token_is_among(const Unit *unit, int token, const char *words); // spaces part the words
Location token_locate(const Unit *unit, int token);
const char *unit_spell(const Unit *unit);
int unit_token_on_line(const Unit *unit, int line); // of that text
GlslangReply unit_compile(const Unit *unit);

// declarations.c
void unit_find_declarations(Unit *unit);

void unit_mark_declarations(Unit *unit);

// size.c
bool unit_check_size(const Unit *unit);

// dialect.c. What a shader may use without declaring it; ended by a row with no name.
typedef struct {
    const char *name, *type;
    const char *spelling; // if glslang keeps the name for itself
} Provided;

extern const Provided PROVIDED[];
bool unit_read(Unit *unit);

// errors.c. These return false.
bool explain_character(const Unit *unit, int line);
bool explain_expansion(const Unit *unit, GlslangReply failure);
bool explain_compilation(const Unit *unit, GlslangReply failure);
