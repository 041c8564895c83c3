// Bad WGSL is refused with its line, its column and the cause.
#include "unit/wgsl/reading.h"

// A $ marks where the error is.
typedef struct {
    const char *text, *message;
} Mistake;

static const Mistake IN_MODULES[] = {
    {"@compute @workgroup_size(1) fn $step() {}", "compute stages"},
    {"struct S { a: array<f32> } var<$storage, read> data: S;", "storage buffers"},
    {"var<$workgroup> shared_sum: f32;", "compute stages"},
    {"var sky: $texture_cube<f32>;", "cube maps"},
    {"var camera: $texture_external;", "video"},
    {"/* é /* nested */ */ $/* open", "never closed"},
    {"const a = b; const b = $a;", "in terms of itself"},
    {"struct S { inner: $S }", "in terms of itself"},
    {"const a = 1; fn $a() {}", "already declared"},
    {"struct S { a: f32, $a: f32 }", "already a member"},
    {"struct S { a: f32$; }", "expected ',' or '}'"},
    {"$const_assert 1 > 2;", "const_assert"},
    {"var $total: f32;", "var<private>"},
    {"$let a = 1;", "expected a declaration"},
    {"override $tint = vec3f();", "must be a scalar"},
    {"fn $f(x: f32) -> f32 { if x > 0 { return x; } }", "without returning"},
    {"fn f() { $return 1; }", "returns nothing"},
    {"fn f(x: f32) { $x = 1; }", "cannot be assigned"},
    {"fn f(p: ptr<function, f32>) { f($1.0); }", "expected ptr<f32>"},
    {"fn f() -> f32 { return 1; } const a = $f();", "only be called from a function"},
    {"fn f() { $main(vec4f()); }", "entry point"},
    {"var<uniform> t: f32; fn f() { $t = 1; }", "cannot be assigned"},
    {"alias Big = array<vec4f, $100000000>;", "limit"},
    {"alias None = array<f32, $0>;", "positive"},
    {"alias Grid = mat2x2<$i32>;", "only hold floats"},
};

static const Mistake IN_FUNCTIONS[] = {
    {"let a = 1$\nlet b = 2;", "expected ';' after '1'"},
    {"let é = 1; let b = é + $missing;", "'missing' is not declared"},
    {"let shade = 1; let b = $shadee;", "did you mean shade?"},
    {"let a = $smoothStep(0, 1, at.x);", "did you mean smoothstep?"},
    {"float $a = 1.0;", "let, var or const"},
    {"let a = true $? 1 : 2;", "select"},
    {"let $loop = 1;", "expected a name"},
    {"let a = $012;", "not a number"},
    {"let a = $1.5u;", "not a number"},
    {"let a = $3000000000i;", "does not fit in i32"},
    {"let a: u32 = $-1;", "does not fit in u32"},
    {"let a = $1e39f;", "does not fit in f32"},
    {"let a = 1.0 $/ 0.0;", "no finite value"},
    {"let a = i32(at.x) $% 0;", "division by zero"},
    {"let a = 1i $+ at.x;", "'+' cannot take i32 and f32"},
    {"let a = at.xy $* at;", "cannot take vec2<f32> and vec4<f32>"},
    {"let a = at $< 1;", "cannot take"},
    {"let a = $-1u;", "cannot take u32"},
    {"let a: i32 = $1.5;", "expected i32"},
    {"let a = $clamp(at, 0, 1);", "clamp cannot take (vec4<f32>"},
    {"let a = $dot(at.x, 1);", "dot cannot take (f32, f32)"},
    {"let a = $sign(1u);", "sign cannot take (u32)"},
    {"let a = $vec3f(1, 2);", "cannot take"},
    {"let a = $mod(1.0, 2.0);", "no function 'mod'"},
    {"let a = at.xy.$z;", "no member 'z'"},
    {"let a = at.$xg;", "no member 'xg'"},
    {"let a = at$[4];", "index 4 is outside"},
    {"let a = $&at;", "only a variable"},
    {"let a = 1; let $a = 2;", "already declared"},
    {"{ let a = 1; } let b = $a;", "not declared"},
    {"let step = 1.0; let b = $step(0.0, 1.0);", "cannot be called"},
    {"const a = at.$x;", "constant expression"},
    {"var a = 1.0; $a++;", "only an integer"},
    {"if $1 {}", "expected bool"},
    {"$break;", "not inside a loop"},
    {"switch 1 { default { $continue; } }", "not inside a loop"},
    {"loop { continuing { $break; } }", "continuing"},
    {"loop { $break if true; }", "continuing"},
    {"$switch 1 { case 1 {} }", "one default"},
    {"switch 1 { case 1, $1 {} default {} }", "appears twice"},
    {"$switch 1i { case 1u {} default {} }", "one integer type"},
};

static void assert_refused(Arena *arena, const char *marked, const char *message) {
    const char *mark = strchr(marked, '$'), *line_start = marked;
    int line = 1;
    for (const char *at = marked; at < mark; at++) {
        line += *at == '\n';
        line_start = *at == '\n' ? at + 1 : line_start;
    }
    long column = g_utf8_strlen(line_start, mark - line_start) + 1;
    const char *text = arena_format(arena, "%.*s%s", (int)(mark - marked), marked, mark + 1);

    g_autoptr(Log) log = scrim_log_new();
    if (read_text(arena, "test.wgsl", text, log))
        fail_msg("accepted: %s", marked);
    const ScrimMessage *error = log_first_error(log);
    if (error->line != line || error->column != column || !strstr(error->text, message))
        fail_msg("%s\ngave %d:%d: %s", marked, error->line, error->column, error->text);
}

TEST(mistakes_are_located) {
    for (size_t i = 0; i < G_N_ELEMENTS(IN_MODULES); i++)
        assert_refused(arena, wgsl_module(arena, IN_MODULES[i].text, "return at;"),
                       IN_MODULES[i].message);
    for (size_t i = 0; i < G_N_ELEMENTS(IN_FUNCTIONS); i++)
        assert_refused(arena, wgsl_module(arena, "", IN_FUNCTIONS[i].text),
                       IN_FUNCTIONS[i].message);
    assert_refused(arena, "$fn f() {}", "no @fragment");
    assert_refused(arena, "fn f() {$\n\n", "the file ends");
    assert_refused(arena, "@fragment fn $f() {}", "must return a colour");
}

// `pattern` many times over, with %1$d counting and %2$d one ahead.
static const char *repeated(Arena *arena, const char *pattern, int count) {
    GString *text = arena_text(arena);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, pattern, i, i + 1);
    return text->str;
}

TEST(excess_is_refused_without_a_crash) {
    static const struct {
        const char *before, *pattern, *after;
    } EXCESSES[] = {
        {"const a = ", "(", ""},
        {"const a = ", "-", ""},
        {"const a = ", "sin(", ""},
        {"const a = vec2(1)", ".xy", ";"},
        {"const a = ", "b[", ""},
        {"fn f() ", "{", ""},
        {"fn f() { if true {}", " else if true {}", "}"},
        {"", "const c%1$d = c%2$d;", ""},
        {"", "alias a%1$d = a%2$d;", ""},
        {"alias s0 = f32;", "struct s%2$d { a: s%1$d }", ""},
        {"const c0 = 1;", "const c%2$d = array(c%1$d);", ""},
        {"", "const c%d = array<f32, 65536>();", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(EXCESSES); i++) {
        g_autoptr(Arena) scratch = arena_new();
        g_autoptr(Log) messages = scrim_log_new();
        const char *text =
            arena_format(scratch, "%s%s%s", EXCESSES[i].before,
                         repeated(scratch, EXCESSES[i].pattern, 5000), EXCESSES[i].after);
        assert_null(read_text(scratch, "test.wgsl", text, messages));
        assert_contains(log_first_error(messages)->text, "limit");
    }
}

TEST(long_chains_are_not_deep) {
    const char *body = arena_format(arena, "return at%s;", repeated(arena, " + 1", 1000));
    assert_color(arena, wgsl_module(arena, "", body), (double[]){1002, 1003, 1000, 1001});
    body = arena_format(arena, "%s { return at; }",
                        repeated(arena, "if at.x == -%d { discard; } else ", 400));
    assert_color(arena, wgsl_module(arena, "", body), (double[]){2, 3, 0, 1});
}

SUITE(test_wgsl_errors, cmocka_unit_test(mistakes_are_located),
      cmocka_unit_test(excess_is_refused_without_a_crash),
      cmocka_unit_test(long_chains_are_not_deep))
