// From the author's text, through glslang's preprocessor, to tokens; and from those to text again.
#include "base/limits.h"
#include "read/glsl/unit.h"

#include <stdlib.h>

constexpr int FIRST_TOKEN_LINE = 3;

static int version_of(const char *text) {
    g_autoptr(GRegex) regex = g_regex_new("^[ \t]*#[ \t]*version[ \t]+(\\d{3})\\b",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    int start;
    if (g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 1, &start, nullptr))
        return (int)strtol(text + start, nullptr, 10);
    return text_has(text, "\\bgl_FragColor\\b") && !text_has(text, "\\bmainImage\\b") ? 100 : 300;
}

// The macros that the author's own platform defines. Their real names are glslang's to define.
static void define_platform(GString *out, const char *text) {
    int version = version_of(text);
    g_string_append_printf(out, "#define " ESCAPE "VERSION %d\n", version);
    if (version == 100 || (version >= 300 && version <= 320))
        g_string_append(out, "#define " ESCAPE "GL_ES 1\n");
    g_string_append(out, "#define " ESCAPE "GL_FRAGMENT_PRECISION_HIGH 1\n"
                         "#define " ESCAPE "GL_OES_standard_derivatives 1\n"
                         "#define " ESCAPE "GL_EXT_shader_texture_lod 1\n");
    // Shadertoy's sign of a slow GPU: a background should be cheap.
    if (!text_has(text, "#[ \t]*define[ \t]+HW_PERFORMANCE\\b"))
        g_string_append(out, "#define HW_PERFORMANCE 0\n");
}

static const char *for_preprocessor(const Unit *unit, const char *epilogue) {
    Arena *arena = unit->arena;
    const char *text = source_without_comments(arena, unit->source);
    text = text_replace(arena, text, "\xC2\xA0|\xE2\x80\x8B", " "); // spaces copied from a web page

    // The older the version, the sooner glslang starts, and only ## needs 1.30. The extension lets
    // a backslash continue a line.
    GString *out = arena_text(arena);
    g_string_append_printf(out,
                           "#version %d\n#extension GL_ARB_shading_language_420pack : enable\n",
                           strstr(text, "##") ? 130 : 120);
    define_platform(out, text);
    g_string_append(out, "#define " NOTHING "\n");
    text = text_replace(arena, text, "^[ \t]*#[ \t]*(version|extension|line|pragma)\\b.*", "");
    text = text_replace(arena, text, "\\bGL_", ESCAPE "GL_");
    text = text_replace(arena, text, "\\b__VERSION__\\b", ESCAPE "VERSION");
    g_string_append_printf(out, "#line 0\n%s\n%s\n", mend_macros(arena, text), epilogue);
    return out->str;
}

static bool is_word_part(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static bool starts_number(const char *text) {
    return g_ascii_isdigit(text[text[0] == '.']);
}

static size_t number_length(const char *text) {
    bool is_hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    size_t length = 1;
    while (is_word_part(text[length]) || text[length] == '.' ||
           (!is_hex && (text[length] == '+' || text[length] == '-') &&
            g_ascii_tolower(text[length - 1]) == 'e'))
        length++;
    return length;
}

// The preprocessor puts spaces between operators, so a run of their characters is one token.
static size_t token_length(const char *text) {
    if (starts_number(text))
        return number_length(text);
    size_t length = 0;
    while (is_word_part(text[length]))
        length++;
    return length ? length : MAX(strspn(text, "+-*/%<>=!&|^"), 1);
}

static bool split(Unit *unit, const char *text) {
    int line = 1;
    for (const char *at = strchr(strstr(text, "#line"), '\n') + 1; *at;) {
        if (g_ascii_isspace(*at)) {
            line += *at++ == '\n';
            continue;
        }
        if (unit->tokens.count == LIMIT_EXPANDED_TOKENS)
            return log_error(unit->log, source_locate(unit->source, line, 0),
                             "macros expand to more than %d tokens", LIMIT_EXPANDED_TOKENS);
        if (g_str_has_prefix(at, "<bad token>"))
            return explain_character(unit, line);
        size_t length = token_length(at);
        const char *token = arena_string(unit->arena, at, length);
        PUSH(unit->arena, unit->tokens, (Token){.text = token, .spelling = token, .line = line});
        at += length;
    }
    return true;
}

static bool pair_brackets(Unit *unit) {
    static const char OPENING[] = "([{", CLOSING[] = ")]}";
    Token *tokens = unit->tokens.items;
    int open = NO_TOKEN, depth = 0;
    for (int i = 0; i < unit->tokens.count; i++) {
        tokens[i].parent = open;
        tokens[i].partner = i;
        const char *closing = strchr(CLOSING, tokens[i].text[0]);
        if (strchr(OPENING, tokens[i].text[0])) {
            open = i;
            if (++depth > LIMIT_NESTING)
                return log_error(unit->log, token_locate(unit, i),
                                 "calls, brackets or blocks are nested more than %d deep",
                                 LIMIT_NESTING);
        } else if (closing) {
            if (open == NO_TOKEN || (*closing == ')' && token_is(unit, open, "{")))
                return log_error(unit->log, token_locate(unit, i), "'%c' closes nothing", *closing);
            if (tokens[open].text[0] != OPENING[closing - CLOSING])
                break;
            tokens[open].partner = i;
            open = tokens[open].parent;
            depth--;
        }
    }
    return open == NO_TOKEN || log_error(unit->log, token_locate(unit, open),
                                         "'%s' is never closed", tokens[open].text);
}

bool unit_read_tokens(Unit *unit, const char *epilogue) {
    unit->tokens.count = 0;
    GlslangReply expanded =
        host_glslang(unit->arena, GLSLANG_EXPAND, for_preprocessor(unit, epilogue));
    if (expanded.outcome != OUTCOME_DONE)
        return explain_expansion(unit, expanded);
    return split(unit, expanded.bytes) && pair_brackets(unit);
}

bool token_is_word(const Unit *unit, int token) {
    char first = token_text(unit, token)[0];
    return is_word_part(first) && !g_ascii_isdigit(first);
}

bool token_is_number(const Unit *unit, int token) {
    return starts_number(token_text(unit, token));
}

bool token_is_among(const Unit *unit, int token, const char *words) {
    const char *text = token_text(unit, token);
    size_t length = strlen(text);
    for (const char *at = words; length && (at = strstr(at, text)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

Location token_locate(const Unit *unit, int token) {
    if (token == NO_TOKEN)
        return (Location){.file = unit->source->file};
    return source_locate(unit->source, unit->tokens.items[token].line, 0);
}

const char *unit_spell(const Unit *unit) {
    GString *out = arena_text(unit->arena);
    // glslang takes twice as long to start 4.50, and WebGL's dialects need nothing that it added.
    int version = version_of(unit->source->text) > 300 ? 450 : 440;
    g_string_append_printf(out, "#version %d\n%s\n", version, unit->provided->str);
    EACH (token, unit->tokens)
        g_string_append_c(g_string_append(out, token->spelling), '\n');
    return g_string_append(out, unit->wrapper)->str;
}

// Most shaders keep to the narrower ES 3.00, which glslang starts in a quarter of the time.
GlslangReply unit_compile(const Unit *unit) {
    static const char ES_HEADING[] = "#version 300 es\nprecision highp float; precision highp int; "
                                     "precision highp sampler2D; precision highp samplerCube; ";
    const char *text = unit_spell(unit);
    const char *strict = arena_format(unit->arena, "%s%s", ES_HEADING, strchr(text, '\n') + 1);
    GlslangReply reply = host_glslang(unit->arena, GLSLANG_COMPILE, strict);
    return reply.outcome == OUTCOME_REFUSED ? host_glslang(unit->arena, GLSLANG_COMPILE, text)
                                            : reply;
}

int unit_token_on_line(const Unit *unit, int line) {
    int token = line - FIRST_TOKEN_LINE;
    return token >= 0 && token < unit->tokens.count ? token : unit->entry;
}
