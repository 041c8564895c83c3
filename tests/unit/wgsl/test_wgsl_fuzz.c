// Mutated modules are either refused with a located error, or read into a valid program that the
// writer can print and the reader can read again. Set SCRIM_SEEDS for a longer run.
#include "ir/passes.h"
#include "support/drawing.h"

static const char *const ORIGINALS[] = {"declarations", "control", "pointers", "stages"};

// Words and symbols that take the reader down paths which the originals do not.
static const char VOCABULARY[] =
    "( ) { } < > [ ] , ; . & * - ! ~ = += << >> && % / @ /* é _ 0 1 -1 1u 2.5 1e38f 0x7fffffff "
    "0x7fffffffffffffff true .xy .x [0] () vec2 vec3f vec4u mat2x2 mat3x2f array f32 i32 u32 bool "
    "sampler ptr<function,f32> texture_2d<f32> let var const override loop break continue return "
    "discard select clamp dot cross mix sqrt abs saturate modf frexp ldexp bitcast<u32> dpdx "
    "extractBits countOneBits pack4x8unorm transpose textureLoad textureDimensions";

typedef LIST(const char *) Pieces;

static bool is_word(const char *piece) {
    return g_ascii_isalnum(*piece) || *piece == '_' || *piece < 0;
}

// Runs of letters and digits, and single other characters.
static Pieces split(Arena *arena, const char *text) {
    Pieces pieces = {};
    while (*text) {
        size_t length = 1;
        while (is_word(text) && is_word(text + length))
            length++;
        PUSH(arena, pieces, arena_string(arena, text, length));
        text += length;
    }
    return pieces;
}

static const char **random_piece(GRand *random, Pieces pieces, bool must_be_word) {
    const char **piece;
    do
        piece = &pieces.items[g_rand_int_range(random, 0, pieces.count)];
    while (**piece == ' ' || (must_be_word && !is_word(*piece)));
    return piece;
}

// Most mutations put one word for another, which keeps the syntax and so reaches the types.
static void mutate(Arena *arena, GRand *random, Pieces pieces, char **vocabulary) {
    int how = g_rand_int_range(random, 0, 8);
    const char **piece = random_piece(random, pieces, how > 2);
    const char *other =
        how % 2 ? vocabulary[g_rand_int_range(random, 0, (int)g_strv_length(vocabulary))]
                : *random_piece(random, pieces, how > 2);
    if (how == 0)
        *piece = "";
    else if (how == 7)
        *piece = arena_format(arena, "%s(%s)", other, *piece);
    else
        *piece = how == 1 ? arena_format(arena, "%s %s", *piece, other) : other;
}

// Whether the mutant was accepted.
static bool try_mutant(guint32 seed, Pieces original, char **vocabulary) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Log) log = scrim_log_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Pieces pieces = original;
    pieces.items = arena_copy(arena, original.items, original.count * sizeof(char *));
    for (int i = g_rand_int_range(random, 0, 2); i >= 0; i--)
        mutate(arena, random, pieces, vocabulary);
    GString *text = arena_text(arena);
    EACH (piece, pieces)
        g_string_append(text, *piece);

    Program *program = read_text(arena, "mutant.wgsl", text->str, log);
    bool is_sound = program ? !ir_verify(program) && read_back(arena, program, LANGUAGE_WGSL, log)
                            : log_first_error(log)->line > 0;
    if (!is_sound)
        fail_msg("seed %u: %s\n%s", seed,
                 log_first_error(log) ? log_first_error(log)->text : ir_verify(program), text->str);
    return program;
}

TEST(mutants_are_read_or_refused) {
    constexpr int COUNT = G_N_ELEMENTS(ORIGINALS);
    g_auto(GStrv) vocabulary = g_strsplit(VOCABULARY, " ", -1);
    Pieces originals[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *path = arena_format(arena, TESTS_FOLDER "/wgsl/%s.wgsl", ORIGINALS[i]);
        originals[i] =
            split(arena, source_without_comments(arena, source_open(arena, path, nullptr, log)));
    }
    int accepted = 0, refused = 0;
    EACH_SEED(seed, 1500)
    ++*(try_mutant(seed, originals[seed % COUNT], vocabulary) ? &accepted : &refused);
    print_message("%d accepted, %d refused\n", accepted, refused);
    assert_true(accepted > 0 && refused > 0);
}

SUITE(test_wgsl_fuzz, cmocka_unit_test(mutants_are_read_or_refused))
