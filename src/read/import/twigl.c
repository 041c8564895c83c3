// twigl's short forms. Geek mode gives its uniforms one letter, geeker mode leaves their
// declarations out, and geekest mode main() as well.
#include "read/import/import.h"

#define OWN_UNIFORM "\\buniform\\h+(?:vec2\\h+[rm]|float\\h+[tfs]|sampler2D\\h+b)\\h*;"
#define OWN_HELPER "\\b(float|vec\\d|mat\\d|define)\\s+(PI2?|hsv|rotate[23]D|f?snoise\\w*)\\b"

static const struct {
    char letter;
    const char *declaration;
} INPUT_LETTERS[] = {
    {'r', "uniform vec2 r; // = resolution"},
    {'m', "uniform vec2 m; // = mouse"},
    {'t', "uniform float t;"},
    {'f', "uniform float f; // = iFrame"},
    {'s', "const float s = 0.; // sound"},
    {'b', "uniform sampler2D b; // = self"},
};

static bool has_main(const Import *import) {
    return text_has(import->code, "\\bvoid\\s+main\\s*\\(");
}

static bool is_bare_body(const char *code) {
    bool draws = text_has(code, "\\bFC\\b|\\b(o|gl_FragColor)(\\.\\w+)?\\s*([-+*/]?=|\\+\\+)");
    bool has_function = text_has(code, "\\b(void|float|vec\\d|fn)\\s+\\w+\\s*\\(");
    return draws && !has_function && !text_has(code, "\\b(main\\w*|uniform)\\b|#\\s*include");
}

static bool leaves_out_uniforms(const char *code) {
    bool declares_size = text_has(code, "\\b(?!return)\\w+\\s+r\\b|(?<![.\\w])r\\s*=[^=]");
    return !text_has(code, "\\b(uniform|iResolution|mainImage)\\b|#\\s*include") &&
           (text_has(code, "\\bFC\\b") ? !text_has(code, "\\b(define|vec\\d)\\s+FC\\b")
                                       : text_has(code, "(?<![.\\w])r\\b") && !declares_size &&
                                             text_has(code, "\\bgl_FragCoord\\b"));
}

bool is_twigl(const Import *import) {
    if (!has_main(import))
        return is_bare_body(import->code);
    return leaves_out_uniforms(import->code) ||
           (text_has(import->file->text, "\\buniform\\s+vec2\\s+r\\s*;(?!\\h*/[/*]\\h*=)") &&
            text_has(import->code, "\\buniform\\s+float\\s+t\\s*;"));
}

bool import_twigl(const Import *import) {
    Arena *arena = import->arena;
    const char *code = import->code;
    Tab *tab = import_add_tab(import, nullptr);
    tab->alpha = ALPHA_IGNORED;

    // In geek mode, a letter that is not declared as a uniform is the author's to use.
    bool declares = text_has(code, OWN_UNIFORM);
    for (size_t i = 0; i < G_N_ELEMENTS(INPUT_LETTERS); i++) {
        const char *pattern =
            arena_format(arena, "\\buniform\\s+\\w+\\s+%c\\s*;", INPUT_LETTERS[i].letter);
        if (!declares || text_has(code, pattern))
            import_add_text(import, tab, INPUT_LETTERS[i].declaration);
    }
    if (!text_has(code, "\\bgl_FragColor\\b|(^|[;)])\\s*out\\s+vec4\\s+\\w+\\s*;"))
        import_add_text(import, tab, "out vec4 o;");
    if (!has_main(import) || !text_has(code, OWN_HELPER))
        import_add_asset(import, tab, "twigl.glsl");

    if (!has_main(import))
        import_add_text(import, tab, "void main() {");
    import_add_part(import, tab, import_replace(import, import->file, OWN_UNIFORM, ""));
    if (!has_main(import))
        import_add_text(import, tab, "}");
    return true;
}
