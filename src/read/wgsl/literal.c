// Numbers and truth values as they are written.
#include <math.h>

#include "read/wgsl/reader.h"

// The largest double that an int64_t holds.
constexpr double LARGEST_INTEGER = 0x1.fffffffffffffp62;

static TypeKind suffix_kind(const char *suffix, bool is_float) {
    if (!*suffix)
        return is_float ? TYPE_FLOAT : TYPE_INT;
    if (g_str_equal(suffix, "f") || g_str_equal(suffix, "h"))
        return TYPE_FLOAT;
    if (is_float || suffix[1])
        return TYPE_VOID;
    return *suffix == 'i' ? TYPE_INT : *suffix == 'u' ? TYPE_UINT : TYPE_VOID;
}

Value wgsl_literal(Reader *reader, const Token *token) {
    if (token->kind == TOKEN_WORD)
        return wgsl_filled(reader, type_scalar(TYPE_BOOL), token_is(token, "true"));

    const char *text = token->text;
    char *suffix;
    double number = g_ascii_strtod(text, &suffix);
    bool is_hexadecimal = g_ascii_tolower(text[1]) == 'x';
    bool is_float = strpbrk(text, is_hexadecimal ? ".pP" : ".eE");
    TypeKind kind = suffix_kind(suffix, is_float);
    bool looks_octal = !is_float && text[0] == '0' && g_ascii_isdigit(text[1]);
    if (kind == TYPE_VOID || looks_octal)
        REFUSE(reader, "'%s' is not a number", text);
    if (is_float ? !isfinite(number) : number > LARGEST_INTEGER)
        REFUSE(reader, "%s is too large", text);

    Value value = wgsl_filled(reader, type_scalar(is_float ? TYPE_FLOAT : TYPE_INT), number);
    value.is_abstract = true;
    return *suffix ? wgsl_coerce(reader, value, type_scalar(kind)) : value;
}
