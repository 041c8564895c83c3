#include "read/parameter.h"

#include <math.h>
#include <string.h>

#include "base/color.h"

typedef struct {
    Node *parameter;
    const char *at;
    Location where;
    Log *log;
} Parser;

static const char WORD_CHARACTERS[] =
    "#_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static char peek(Parser *parser) {
    parser->at += strspn(parser->at, " \t");
    return *parser->at;
}

static bool take_character(Parser *parser, char character) {
    bool is_there = peek(parser) == character;
    parser->at += is_there;
    return is_there;
}

static bool take_word(Parser *parser, const char *word) {
    peek(parser);
    size_t length = strspn(parser->at, WORD_CHARACTERS);
    bool is_there = length == strlen(word) && g_ascii_strncasecmp(parser->at, word, length) == 0;
    parser->at += is_there ? length : 0;
    return is_there;
}

static bool take_number(Parser *parser, float *number) {
    bool is_true = take_word(parser, "true");
    if (is_true || take_word(parser, "false")) {
        *number = is_true;
        return true;
    }
    char *end = nullptr;
    float found = (float)g_ascii_strtod(parser->at, &end);
    if (end == parser->at || !isfinite(found))
        return false;
    *number = found;
    parser->at = end + (*end && strchr("fiu", *end) && !g_ascii_isalpha(end[1]));
    return true;
}

static bool take_color(Parser *parser, float value[4]) {
    peek(parser);
    const char *end = parser->at + strspn(parser->at, WORD_CHARACTERS);
    if (*end == '(' && strchr(end, ')'))
        end = strchr(end, ')') + 1;
    g_autofree char *text = g_strndup(parser->at, end - parser->at);
    if (parser->parameter->type->count < 3 || !color_parse(text, value))
        return false;
    parser->parameter->uniform->is_color = true;
    parser->at = end;
    return true;
}

// One number for each lane or one for all, perhaps in brackets after the name of a vector type.
static bool take_numbers(Parser *parser, float value[4]) {
    if (g_strstr_len(parser->at, strlen("ivec"), "vec"))
        parser->at += strcspn(parser->at, "(");
    bool has_brackets = take_character(parser, '(');
    int count = 0, lanes = parser->parameter->type->count;
    while (count < lanes && take_number(parser, &value[count])) {
        if (++count < lanes)
            take_character(parser, ',');
    }
    for (int i = 1; count == 1 && i < lanes; i++)
        value[i] = value[0];
    return (count == 1 || count == lanes) && (!has_brackets || take_character(parser, ')'));
}

static bool expected(const Parser *parser, const char *what, const char *found) {
    return log_error(parser->log, parser->where, "parameter %s: expected %s, found '%s'",
                     parser->parameter->name, what, found);
}

static bool take_value(Parser *parser, float value[4]) {
    static const char *const WANTED[] = {nullptr, "a number", "2 numbers",
                                         "3 numbers or a colour such as #f6f3ec",
                                         "4 numbers or a colour such as #f6f3ec80"};
    peek(parser);
    const char *start = parser->at;
    int lanes = parser->parameter->type->count;
    if (!take_color(parser, value) && !take_numbers(parser, value))
        return expected(parser, WANTED[lanes], start);

    TypeKind declared = parser->parameter->uniform->declared;
    for (int i = 0; i < lanes && declared != TYPE_FLOAT; i++) {
        if (value[i] != floorf(value[i]) || (declared != TYPE_INT && value[i] < 0))
            return expected(
                parser, declared == TYPE_INT ? "a whole number" : "a whole number from 0", start);
    }
    return true;
}

static bool take_range(Parser *parser) {
    Uniform *uniform = parser->parameter->uniform;
    const char *start = parser->at - 1;
    uniform->has_range = take_number(parser, &uniform->low) && take_character(parser, ',') &&
                         take_number(parser, &uniform->high) && take_character(parser, ']') &&
                         uniform->low < uniform->high;
    return uniform->has_range || expected(parser, "a range such as [0, 1], lowest first", start);
}

// Words may follow a value, but nothing that looks like more of it.
static bool is_remark(const char *text) {
    size_t length = strlen(text);
    if (*text == ';' || g_str_has_prefix(text, "//") || g_str_has_prefix(text, "--"))
        return true;
    return (g_ascii_isalpha(*text) || g_str_has_prefix(text, "- ") || *text == '(') &&
           !strpbrk(text, "#[") && !g_ascii_isdigit(text[length - 1]);
}

bool parameter_parse(Node *parameter, const char *text, Location where, Log *log) {
    Parser parser = {parameter, text, where, log};
    Uniform *uniform = parameter->uniform;
    if (!take_value(&parser, uniform->light))
        return false;
    memcpy(uniform->dark, uniform->light, sizeof uniform->dark);
    uniform->has_default = true;

    while (peek(&parser)) {
        const char *rest = parser.at;
        take_character(&parser, ',');
        if (take_character(&parser, '[')) {
            if (!take_range(&parser))
                return false;
        } else if (take_word(&parser, "dark")) {
            take_character(&parser, ':');
            if (!take_value(&parser, uniform->dark))
                return false;
        } else if (is_remark(rest)) {
            break;
        } else {
            return expected(&parser, "a range, 'dark' with a value, or the end", rest);
        }
    }

    // The range is where sliders run and what the tuner covers, so it takes in the defaults.
    for (int i = 0; uniform->has_range && i < parameter->type->count; i++) {
        uniform->low = fminf(uniform->low, fminf(uniform->light[i], uniform->dark[i]));
        uniform->high = fmaxf(uniform->high, fmaxf(uniform->light[i], uniform->dark[i]));
    }
    return true;
}
