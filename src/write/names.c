// The words that each language keeps for itself, and the search for a free name.
#include "write/names.h"

#include <string.h>

constexpr int LONGEST_NAME = 200;

// Keywords and reserved words, those of later GLSL versions included so that scrim reads its own
// output; then the built-in names that ops.def does not list.
static const char *const RESERVED[] = {
    [LANGUAGE_GLSL] =
        "active asm atomic_uint attribute bool break buffer case cast centroid class coherent "
        "common const continue default defined discard do double else enum extern external false "
        "filter fixed flat float for goto half highp if in inline inout input int interface "
        "invariant layout long lowp mediump namespace noinline noperspective out output packed "
        "partition patch precise precision public readonly resource restrict return sample shared "
        "short sizeof smooth static struct subroutine superp switch template this true typedef "
        "uint uniform union unsigned using varying void volatile while writeonly "
        "main Uniforms equal notEqual lessThan lessThanEqual greaterThan greaterThanEqual not "
        "round modf matrixCompMult floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat "
        "packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 textureProj textureOffset "
        "textureProjOffset textureLodOffset textureProjLod textureProjLodOffset textureGradOffset "
        "textureProjGrad textureProjGradOffset texelFetchOffset",
    [LANGUAGE_WGSL] =
        "alias break case const const_assert continue continuing default diagnostic discard else "
        "enable false fn for if let loop override requires return struct switch true var while "
        "nullptr Self abstract active alignas alignof as asm asm_fragment async attribute auto "
        "await "
        "become binding_array cast catch class co_await co_return co_yield coherent column_major "
        "common compile compile_fragment concept const_cast consteval constexpr constinit crate "
        "debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export "
        "extends extern external fallthrough filter final finally friend from fxgroup get goto "
        "groupshared highp impl implements import inline instanceof interface layout lowp macro "
        "macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept "
        "noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator "
        "package packoffset partition pass patch pixelfragment precise precision premerge priv "
        "protected pub public readonly ref regardless register reinterpret_cast require resource "
        "restrict self set shared sizeof smooth snorm static static_assert static_cast std "
        "subroutine super target template this thread_local throw trait try type typedef typeid "
        "typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl "
        "where with writeonly yield "
        "main array atomic bitcast bool function private ptr sampler storage uniform workgroup "
        "textureSampleBias",
};

// Families of type names.
static const char *const RESERVED_PATTERNS[] = {
    [LANGUAGE_GLSL] = "^([bdfhiu]?vec[234]|d?mat[234](x[234])?|"
                      "[iu]?(sampler|image)([123]D|Cube|Buffer|External)[A-Za-z]*)$",
    [LANGUAGE_WGSL] = "^([fiu](16|32|64)|vec[234][fhiu]?|mat[234]x[234][fh]?|texture_2d)$",
};

struct Names {
    Arena *arena;
    bool is_compact;
    GHashTable *reserved;
    GRegex *reserved_pattern;
    GHashTable *uncalled; // built-in functions that the program does without
    GHashTable *visible;
    GHashTable *last_suffixes;
    LIST(const char *) in_blocks;
};

Names *names_new(Arena *arena, const Program *program, WriteOptions options) {
    Language language = options.language;
    Names *names = NEW(arena, Names);
    *names = (Names){
        .arena = arena,
        .is_compact = options.is_compact,
        .reserved = arena_string_table(arena),
        .reserved_pattern =
            arena_own(arena, g_regex_new(RESERVED_PATTERNS[language], 0, 0, nullptr),
                      (GDestroyNotify)g_regex_unref),
        .uncalled = arena_string_table(arena),
        .visible = arena_string_table(arena),
        .last_suffixes = arena_string_table(arena),
    };
    char **words =
        arena_own(arena, g_strsplit(RESERVED[language], " ", 0), (GDestroyNotify)g_strfreev);
    for (char **word = words; *word; word++)
        g_hash_table_add(names->reserved, *word);

    bool is_used[OP_COUNT] = {};
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            is_used[node->op] = true;
    is_used[OP_MIX] |= is_used[OP_SELECT]; // how GLSL selects lanes
    for (int op = 0; op < OP_COUNT; op++) {
        const char *spelling = language == LANGUAGE_WGSL ? OPS[op].wgsl : OPS[op].glsl;
        if (spelling)
            g_hash_table_add(is_used[op] ? names->reserved : names->uncalled, (char *)spelling);
    }
    return names;
}

// Only ASCII letters, digits and single underscores, and none of the prefixes that WebGL keeps.
static const char *legal_stem(Arena *arena, const char *wanted) {
    char *stem = arena_alloc(arena, MIN(strlen(wanted), LONGEST_NAME) + 1), *end = stem;
    for (const char *at = wanted; *at && end < stem + LONGEST_NAME; at++) {
        if (g_ascii_isalnum(*at))
            *end++ = *at;
        else if (end == stem || end[-1] != '_')
            *end++ = '_';
    }
    if (!*stem || g_str_equal(stem, "_"))
        return "value";
    if (g_ascii_isdigit(*stem) || g_ascii_strncasecmp(stem, "gl_", 3) == 0 ||
        g_str_has_prefix(stem + (*stem == '_'), "webgl_"))
        return arena_format(arena, "v%s", stem);
    return stem;
}

static bool is_reserved(const Names *names, const char *name, Scope scope) {
    return g_hash_table_contains(names->reserved, name) ||
           (scope == SCOPE_MODULE && g_hash_table_contains(names->uncalled, name)) ||
           g_regex_match(names->reserved_pattern, name, 0, nullptr);
}

static const char *claim_among(Names *names, GHashTable *taken, const char *wanted, Scope scope) {
    const char *stem = legal_stem(names->arena, wanted);
    if (is_reserved(names, stem, scope))
        stem = arena_format(names->arena, "%s_", stem);

    const char *name = stem, *joint = g_ascii_isdigit(stem[strlen(stem) - 1]) ? "_" : "";
    while (g_hash_table_contains(taken, name) || is_reserved(names, name, scope)) {
        int suffix = MAX(GPOINTER_TO_INT(g_hash_table_lookup(names->last_suffixes, stem)), 1) + 1;
        g_hash_table_insert(names->last_suffixes, (char *)stem, GINT_TO_POINTER(suffix));
        name = arena_format(names->arena, "%s%s%d", stem, joint, suffix);
    }
    g_hash_table_add(taken, (char *)name);
    return name;
}

// a to z, then aa to zz, and so on.
static char *short_name(Arena *arena, size_t number) {
    constexpr size_t LETTERS = 26;
    const char *start = number < LETTERS ? "" : short_name(arena, number / LETTERS - 1);
    return arena_format(arena, "%s%c", start, (int)('a' + number % LETTERS));
}

// A compact name depends on as little as possible, so that a function is spelled alike in every
// shader of a script, and compresses to almost nothing: locals count from `a` in each function, and
// all else takes a capital and a hash of its own name. Both stages of a pass get the same names for
// what they share, which they claim first.
static const char *claim(Names *names, GHashTable *taken, const char *wanted, Scope scope) {
    constexpr size_t HASHES = 26 * 27; // of one or two letters
    if (!names->is_compact)
        return claim_among(names, taken, wanted, scope);
    bool is_local = scope == SCOPE_BLOCK && taken == names->visible;
    for (size_t number = is_local ? (size_t)names->in_blocks.count : g_str_hash(wanted) % HASHES;;
         number++) {
        char *name = short_name(names->arena, number);
        name[0] = is_local ? name[0] : g_ascii_toupper(name[0]);
        if (!is_reserved(names, name, SCOPE_MODULE) && g_hash_table_add(taken, name))
            return name;
    }
}

const char *names_claim_exactly(Names *names, const char *wanted) {
    const char *name = legal_stem(names->arena, wanted);
    g_hash_table_add(names->reserved, (char *)name);
    return name;
}

const char *names_claim(Names *names, const char *wanted, Scope scope) {
    const char *name = claim(names, names->visible, wanted, scope);
    if (scope == SCOPE_BLOCK)
        PUSH(names->arena, names->in_blocks, name);
    return name;
}

int names_open_block(const Names *names) {
    return names->in_blocks.count;
}

void names_close_block(Names *names, int opened) {
    while (names->in_blocks.count > opened)
        g_hash_table_remove(names->visible, names->in_blocks.items[--names->in_blocks.count]);
    if (opened == 0)
        g_hash_table_remove_all(names->last_suffixes);
}

const char **names_of_members(Names *names, const char *const *wanted, int count) {
    GHashTable *taken = arena_string_table(names->arena);
    const char **members = NEW_ARRAY(names->arena, const char *, count);
    for (int i = 0; i < count; i++)
        members[i] = claim(names, taken, wanted[i] ? wanted[i] : "", SCOPE_BLOCK);
    return members;
}
