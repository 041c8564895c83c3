// Finds what a shader declares, and keeps what SPIR-V would lose about it.
//
// No parser is needed: in GLSL, only a declaration has one word straight after another, qualifiers
// and a few keywords aside.

#include "read/glsl/unit.h"

static const char QUALIFIERS[] = "const in out inout uniform varying attribute invariant precise "
                                 "highp mediump lowp flat smooth noperspective centroid";
static const char KEYWORDS[] = "return else do case struct precision";

static int past(const Unit *unit, int token) {
    return unit->tokens.items[token].partner + 1;
}

static int past_sizes(const Unit *unit, int token) {
    while (token_is(unit, token, "["))
        token = past(unit, token);
    return token;
}

static bool opens_struct(const Unit *unit, int brace) {
    return token_is(unit, brace, "{") &&
           (token_is(unit, brace - 1, "struct") || token_is(unit, brace - 2, "struct"));
}

static bool opens_block(const Unit *unit, int brace) {
    return token_is(unit, brace, "{") && token_is_among(unit, brace - 2, "uniform in out");
}

static Scope scope_of(const Unit *unit, int token) {
    int parent = unit->tokens.items[token].parent;
    if (parent == NO_TOKEN)
        return SCOPE_GLOBAL;
    if (token_is(unit, parent, "("))
        return token_is(unit, parent - 1, "for") ? SCOPE_LOCAL : SCOPE_ARGUMENT;
    return opens_struct(unit, parent) || opens_block(unit, parent) ? SCOPE_FIELD : SCOPE_LOCAL;
}

// Two words in a row mean that a semicolon is missing.
static bool ends_value(const Unit *unit, int token) {
    return token == unit->tokens.count || token_is_among(unit, token, ", ; ) }") ||
           (token_is_word(unit, token - 1) && token_is_word(unit, token));
}

static Declaration declaration_at(const Unit *unit, int type, int name) {
    Declaration found = {DECLARES_VARIABLE, scope_of(unit, name), type, name, NO_TOKEN, 0};
    found.end = past_sizes(unit, name + 1);
    if (token_is(unit, found.end, "(")) {
        found.what = DECLARES_FUNCTION;
        found.end = past(unit, found.end);
        if (token_is(unit, found.end, "{")) {
            found.value = found.end;
            found.end = past(unit, found.end);
        }
    } else if (token_is(unit, found.end, "=")) {
        found.value = found.end;
        while (!ends_value(unit, found.end))
            found.end = past(unit, found.end);
    }
    return found;
}

static void find_names(Unit *unit, int type) {
    for (int name = past_sizes(unit, past(unit, type)); token_is_word(unit, name);) {
        Declaration found = declaration_at(unit, type, name);
        PUSH(unit->arena, unit->declarations, found);
        if (found.scope == SCOPE_ARGUMENT || !token_is(unit, found.end, ","))
            return;
        name = found.end + 1;
    }
}

// A function's definition wins over its prototype.
static void index_globals(Unit *unit) {
    unit->globals = arena_string_table(unit->arena);
    EACH (found, unit->declarations) {
        char *name = (char *)token_text(unit, found->name);
        const Declaration *known = g_hash_table_lookup(unit->globals, name);
        bool is_global = found->scope == SCOPE_GLOBAL ||
                         opens_block(unit, unit->tokens.items[found->name].parent);
        if (is_global && (!known || known->value == NO_TOKEN))
            g_hash_table_insert(unit->globals, name, found);
    }
}

void unit_find_declarations(Unit *unit) {
    unit->declarations.count = 0;
    for (int i = 0; i < unit->tokens.count; i++) {
        if (token_is(unit, i - 1, "struct") && token_is_word(unit, i))
            PUSH(unit->arena, unit->declarations,
                 (Declaration){DECLARES_STRUCT, scope_of(unit, i), i - 1, i, NO_TOKEN, i + 1});
        else if (opens_struct(unit, i) ||
                 (token_is_word(unit, i) && !token_is_among(unit, i, QUALIFIERS) &&
                  !token_is_among(unit, i, KEYWORDS)))
            find_names(unit, i);
    }
    index_globals(unit);
}

static int find_qualifier(const Unit *unit, const Declaration *variable, const char *qualifier) {
    for (int i = variable->type - 1; token_is_among(unit, i, QUALIFIERS); i--)
        if (token_is(unit, i, qualifier))
            return i;
    return NO_TOKEN;
}

// SPIR-V moves every local to the top of its function. A local with no value is therefore copied
// into an unused one, so that each local's first use is where the author declared it.
static void use_at_once(Unit *unit, const Declaration *local) {
    Token *tokens = unit->tokens.items;
    GString *text = arena_text(unit->arena);
    g_string_printf(text, "%s, " ESCAPE "unused%d", tokens[local->end - 1].spelling, local->name);
    for (int i = local->name + 1; i < local->end; i = past(unit, i))
        g_string_append(text, "[]");
    g_string_append_printf(text, " = %s", tokens[local->name].spelling);
    tokens[local->end - 1].spelling = text->str;
}

static void add_words(const Unit *unit, GHashTable *words, int first, int end) {
    for (int i = first; i < end; i++)
        if (token_is_word(unit, i))
            g_hash_table_add(words, (char *)token_text(unit, i));
}

// The names that glslang may need the value of: those in sizes, cases, offsets and layouts.
static GHashTable *names_needed_early(const Unit *unit) {
    GHashTable *names = arena_string_table(unit->arena);
    for (int i = 0, end; i < unit->tokens.count; i = end) {
        const char *before = token_text(unit, i - 1);
        end = i + 1;
        if (token_is(unit, i, "[") ||
            (token_is(unit, i, "(") &&
             (strstr(before, "Offset") || token_is_among(unit, i - 1, "layout textureGather"))))
            end = past(unit, i);
        else if (token_is(unit, i, "case"))
            while (end < unit->tokens.count && !token_is(unit, end, ":"))
                end++;
        add_words(unit, names, i + 1, end);
    }
    return names;
}

static bool names_any(const Unit *unit, GHashTable *names, const Declaration *first,
                      const Declaration *last) {
    for (; first <= last; first++)
        if (g_hash_table_contains(names, token_text(unit, first->name)))
            return true;
    return false;
}

// glslang folds a constant into its uses and forgets its name, and it folds in double precision,
// which browsers do not. So it is shown a variable wherever that will do. Statements are taken from
// the last, since a constant that must stay needs those before it.
static void hide_constants(Unit *unit) {
    GHashTable *needed = names_needed_early(unit);
    Token *tokens = unit->tokens.items;
    for (int i = unit->declarations.count - 1; i >= 0; i--) {
        const Declaration *last = &unit->declarations.items[i];
        while (i > 0 && unit->declarations.items[i - 1].type == last->type)
            i--;
        const Declaration *first = &unit->declarations.items[i];
        if (first->what != DECLARES_VARIABLE || first->scope == SCOPE_ARGUMENT)
            continue;
        int keyword = find_qualifier(unit, first, "const");
        if (find_qualifier(unit, first, "uniform") != NO_TOKEN ||
            (keyword != NO_TOKEN && names_any(unit, needed, first, last))) {
            add_words(unit, needed, first->name + 1, last->end);
        } else if (keyword != NO_TOKEN && last->value != NO_TOKEN) {
            tokens[keyword].spelling = "";
            for (int token = first->name; token < last->end; token++)
                tokens[token].sets_constant = true;
        }
    }
}

void unit_mark_declarations(Unit *unit) {
    hide_constants(unit);
    EACH (variable, unit->declarations) {
        if (variable->what != DECLARES_VARIABLE)
            continue;
        if (variable->scope == SCOPE_LOCAL && variable->value == NO_TOKEN &&
            token_is_among(unit, variable->end, ", ;"))
            use_at_once(unit, variable);
        if (variable->scope == SCOPE_GLOBAL)
            for (int i = variable->name; i < variable->end; i++)
                unit->tokens.items[i].sets_global = true;
    }
}
