// Turns glslang's log into one message about the author's own text.
#include "base/limits.h"
#include "base/suggest.h"
#include "read/glsl/unit.h"

#include <stdlib.h>

// The first error of a log: "ERROR: 0:LINE: 'SUBJECT' : REASON", or one from linking.
typedef struct {
    int line;
    const char *subject, *reason;
} Complaint;

// Rewrites of "'SUBJECT' : REASON", made in turn.
static const struct {
    const char *pattern, *replacement;
} WORDINGS[] = {
    // Names and types as the author writes them.
    {ESCAPE "fragColor", "gl_FragColor"},
    {ESCAPE, ""},
    {"'(layout\\(.*?\\))?( +(temp|const|global|uniform|smooth|in|out|inout|\\(read only\\)))+ +",
     "'"},
    {"(\\d)-component vector of float", "vec\\1"},
    {"(\\d)-component vector of ([iub])\\w+", "\\2vec\\1"},
    {"(\\d)X\\1 matrix of float", "mat\\1"},
    {"(\\d)X(\\d) matrix of float", "mat\\1x\\2"},
    // Plainer words for the commonest reasons.
    {"^('.*') : no matching overloaded function found.*", "no function \\1 takes these arguments"},
    {"^('.*') : redefinition.*", "\\1 is declared twice"},
    {"^'mainImage' : function already has a body.*",
     "'mainImage' is defined twice: give each buffer a file, or use Shadertoy's export"},
    {"^('.*') : function already has a body.*", "\\1 is defined twice"},
    {"^'.*' : cannot convert from '(.*)' to '(.*)'.*", "cannot convert \\1 to \\2"},
    {"^('.*') : wrong operand types.* type '(.*)' and a right operand of type '(.*)' \\(.*",
     "\\1 cannot take \\2 and \\3"},
    {"^'.*' : l-value required \"(.*)\" \\(can't modify (.*)\\)",
     "'\\1' is \\2, and cannot be changed"},
    {"^'constructor' : not enough data.*", "too few values for the constructor"},
    {"^'constructor' : too many arguments.*", "too many values for the constructor"},
    {"^'string literal' : .*", "a shader cannot hold quoted text"},
    {"^'comment' : End of input.*", "a comment is never closed"},
    {"^'#error' : (.*)", "#error \\1"},
    {"^'' : memory exhausted.*", "statements or operators are nested too deeply"},
    {"^'' : ", ""},
    {"^('.*?') : ", "\\1: "},
    {"\\s+$|(?<= ) +", ""},
};

static Complaint first_complaint(Arena *arena, const char *log) {
    static const char PATTERN[] = "ERROR: \\d+:(\\d+): '(.*?)' : +(.*)";
    const char *line = text_find(arena, log, PATTERN, 1);
    if (!line)
        return (Complaint){0, "", log};
    return (Complaint){(int)strtol(line, nullptr, 10), text_find(arena, log, PATTERN, 2),
                       text_find(arena, log, PATTERN, 3)};
}

static const char *reword(Arena *arena, Complaint complaint) {
    const char *text = arena_format(arena, "'%s' : %s", complaint.subject, complaint.reason);
    text = arena_take(arena, g_utf8_make_valid(text, -1));
    for (size_t i = 0; i < G_N_ELEMENTS(WORDINGS); i++)
        text = text_replace(arena, text, WORDINGS[i].pattern, WORDINGS[i].replacement);
    return text;
}

static bool explain_not_started(const Unit *unit) {
    return log_error(unit->log, token_locate(unit, NO_TOKEN),
                     "cannot start a process to compile the shader in");
}

bool explain_character(const Unit *unit, int line) {
    g_auto(GStrv) lines = g_strsplit(source_without_comments(unit->arena, unit->source), "\n", -1);
    const char *text = line <= (int)g_strv_length(lines) ? lines[line - 1] : "";
    const char *found = text_find(unit->arena, text, "[@$`\\\\]|[^\\s -~][\\x80-\\xbf]*", 0);
    Location where = source_locate(unit->source, line, 0);
    if (!found)
        return log_error(unit->log, where,
                         "a macro here holds a character that GLSL does not allow");
    return log_error(unit->log, where, "GLSL does not allow the character '%s' (U+%04X)", found,
                     g_utf8_get_char(found));
}

bool explain_expansion(const Unit *unit, GlslangReply failure) {
    if (failure.outcome == OUTCOME_NOT_STARTED)
        return explain_not_started(unit);
    if (failure.outcome != OUTCOME_REFUSED)
        return log_error(unit->log, token_locate(unit, NO_TOKEN),
                         "macros are nested too deeply, or expand to more than %d tokens",
                         LIMIT_EXPANDED_TOKENS);
    Complaint complaint = first_complaint(unit->arena, failure.bytes);
    return log_error(unit->log, source_locate(unit->source, complaint.line, 0), "%s",
                     reword(unit->arena, complaint));
}

static bool explain_syntax(const Unit *unit, int token, const char *reason) {
    const Token *tokens = unit->tokens.items;
    bool starts_line = token > 0 && tokens[token - 1].line != tokens[token].line;
    bool follows_value = !token_is_among(unit, token - 1, "; { }");
    if (strstr(reason, "SEMICOLON") && strstr(reason, "expecting") && follows_value &&
        (starts_line || token_is(unit, token, "}")))
        return log_error(unit->log, token_locate(unit, token - 1), "expected ';' after '%s'",
                         token_text(unit, token - 1));
    return log_error(unit->log, token_locate(unit, token), "syntax error: unexpected '%s'",
                     token_text(unit, token));
}

// Shadertoy's channels have no declared type. One that fails as an image may pass as a volume.
static bool is_read_as_volume(const Unit *unit, Complaint complaint) {
    if (!g_str_has_prefix(complaint.subject, "texture") || !strstr(unit->provided->str, "iChannel"))
        return false;
    const char *text =
        text_replace(unit->arena, unit_spell(unit), "sampler2D(?= iChannel|\n)", "sampler3D");
    GlslangReply reply = host_glslang(unit->arena, GLSLANG_COMPILE, text);
    return reply.outcome == OUTCOME_DONE ||
           (reply.outcome == OUTCOME_REFUSED &&
            first_complaint(unit->arena, reply.bytes).line != complaint.line);
}

static bool explain_undeclared(const Unit *unit, int token) {
    LIST(const char *) names = {};
    EACH (declaration, unit->declarations)
        PUSH(unit->arena, names, token_text(unit, declaration->name));
    for (const Provided *provided = PROVIDED; provided->name; provided++)
        PUSH(unit->arena, names, provided->name);
    PUSH(unit->arena, names, nullptr);
    const char *name = token_text(unit, token);
    bool is_elsewhere = g_strv_contains(names.items, name);
    return log_error(unit->log, token_locate(unit, token), "'%s' is not declared%s", name,
                     is_elsewhere ? " here" : suggest(unit->arena, name, names.items));
}

static bool explain_linking(const Unit *unit, const char *log) {
    const char *recursive = text_find(unit->arena, log, "Recursion.*\\s+(?:" ESCAPE ")?(\\w+)", 1);
    const char *missing =
        text_find(unit->arena, log, "No function def.*\\s+(?:" ESCAPE ")?(\\w+)", 1);
    const char *name = recursive ? recursive : missing;
    if (!name)
        return log_error(unit->log, token_locate(unit, NO_TOKEN), "%s",
                         text_find(unit->arena, log, "(?:ERROR: )?(?:Linking.*?: )?(.*)", 1));
    const Declaration *function = g_hash_table_lookup(unit->globals, name);
    return log_error(unit->log, token_locate(unit, function ? function->name : NO_TOKEN),
                     recursive ? "'%s' is recursive, which a shader cannot be"
                               : "'%s' is declared but never defined",
                     name);
}

static bool explain_refusal(const Unit *unit, const char *log) {
    Complaint complaint = first_complaint(unit->arena, log);
    if (complaint.line == 0)
        return explain_linking(unit, log);
    int token = unit_token_on_line(unit, complaint.line);
    Location where = token_locate(unit, token);
    if (strstr(complaint.reason, "unexpected end of file") ||
        (*unit->wrapper && token == unit->entry && strstr(complaint.reason, "syntax error")))
        return log_error(unit->log, token_locate(unit, unit->tokens.count - 1),
                         "the shader ends in the middle of a declaration");
    if (strstr(complaint.reason, "syntax error"))
        return explain_syntax(unit, token, complaint.reason);
    if (token == unit->entry && *unit->wrapper)
        return log_error(unit->log, where, "expected 'void mainImage(out vec4, in vec2)'");
    if (strcmp(complaint.subject, "gl_Position") == 0 || token_is(unit, token, "attribute"))
        return log_error(unit->log, where,
                         "this is a vertex shader; scrim takes a fragment shader");
    if (strstr(complaint.reason, "undeclared identifier"))
        return explain_undeclared(unit, token);
    if (is_read_as_volume(unit, complaint))
        return log_error(unit->log, where,
                         "this channel is read as a cube map or a 3D texture: declare it as a "
                         "samplerCube or a sampler3D");
    return log_error(unit->log, where, "%s", reword(unit->arena, complaint));
}

bool explain_compilation(const Unit *unit, GlslangReply failure) {
    Location file = token_locate(unit, NO_TOKEN);
    switch (failure.outcome) {
    case OUTCOME_REFUSED: return explain_refusal(unit, failure.bytes);
    case OUTCOME_NOT_STARTED: return explain_not_started(unit);
    case OUTCOME_EXHAUSTED:
        return log_error(unit->log, file,
                         "too large to compile: an array is too long, or the code is");
    default:
        return log_error(unit->log, file,
                         "glslang cannot compile this shader: an expression is nested too deeply "
                         "or is malformed");
    }
}
