// Refuses what glslang would take minutes over, since its time grows with the square of these.
#include "base/limits.h"
#include "read/glsl/unit.h"

static int deepest_call(const Unit *unit, GHashTable *depths, const Declaration *function) {
    int depth = 0;
    for (int i = function->value; i < function->end; i++)
        if (token_is(unit, i + 1, "("))
            depth = MAX(depth, GPOINTER_TO_INT(g_hash_table_lookup(depths, token_text(unit, i))));
    return depth;
}

static bool check_functions(const Unit *unit) {
    GHashTable *depths = arena_string_table(unit->arena);
    int count = 0;
    EACH (function, unit->declarations) {
        if (function->what != DECLARES_FUNCTION || function->scope != SCOPE_GLOBAL ||
            function->value == NO_TOKEN)
            continue;
        Location where = token_locate(unit, function->name);
        int depth = deepest_call(unit, depths, function);
        if (depth > LIMIT_NESTING)
            return log_error(unit->log, where, "calls are nested more than %d deep", LIMIT_NESTING);
        if (++count > LIMIT_GLSL_FUNCTIONS)
            return log_error(unit->log, where, "the shader has more than the limit of %d functions",
                             LIMIT_GLSL_FUNCTIONS);
        g_hash_table_insert(depths, (char *)token_text(unit, function->name),
                            GINT_TO_POINTER(depth + 1));
    }
    return true;
}

static bool check_numbers(const Unit *unit) {
    GHashTable *numbers = arena_string_table(unit->arena);
    for (int i = 0; i < unit->tokens.count; i++) {
        if (token_is_number(unit, i))
            g_hash_table_add(numbers, (char *)token_text(unit, i));
        if (g_hash_table_size(numbers) > LIMIT_GLSL_NUMBERS)
            return log_error(unit->log, token_locate(unit, i),
                             "the shader has more than the limit of %d different numbers",
                             LIMIT_GLSL_NUMBERS);
    }
    return true;
}

bool unit_check_size(const Unit *unit) {
    return check_functions(unit) && check_numbers(unit);
}
