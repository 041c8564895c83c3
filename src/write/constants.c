// Spells constants, each number in the fewest digits that give it back exactly.
#include "write/printer.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "write/lower.h"

const char *print_float(Arena *arena, float number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    int decimals = 0;
    for (;; decimals++) {
        g_ascii_formatd(text, sizeof(text), arena_format(arena, "%%.%de", decimals), number);
        // WGSL reads a literal as a double first, and refuses one past the largest float.
        double read = g_ascii_strtod(text, nullptr);
        if (fabs(read) <= FLT_MAX && (float)read == number)
            break;
    }
    char *mark = strchr(text, 'e');
    int exponent = (int)strtol(mark + 1, nullptr, 10);
    if (exponent < -4 || exponent > decimals + 4)
        return arena_format(arena, "%.*se%d", (int)(mark - text), text, exponent);

    const char *format = arena_format(arena, "%%.%df", MAX(decimals - exponent, 1));
    g_ascii_formatd(text, sizeof(text), format, g_ascii_strtod(text, nullptr));
    return arena_string(arena, text, strlen(text));
}

static const char *print_unsigned(Printer *printer, uint32_t number) {
    bool is_mask = number >= 0xffff && ((number & (number + 1)) == 0 || (number & 0xffff) == 0);
    return FORMAT(printer, is_mask ? "0x%xu" : "%uu", number);
}

static const char *print_number(Printer *printer, TypeKind kind, double number) {
    if (kind == TYPE_BOOL)
        return number != 0 ? "true" : "false";
    if (kind == TYPE_INT)
        return FORMAT(printer, "%d", (int)number);
    if (kind == TYPE_UINT)
        return print_unsigned(printer, (uint32_t)number);
    if (isfinite(number))
        return print_float(printer->arena, (float)number);

    // WGSL refuses to make these at compile time, so there the bits pass through a function.
    uint32_t bits = isnan(number) ? 0x7fc00000 : number > 0 ? 0x7f800000 : 0xff800000;
    const char *from_bits =
        printer->is_wgsl ? print_helper(printer, "from_bits", type_float(1)) : "uintBitsToFloat";
    return FORMAT(printer, "%s(%s)", from_bits, print_unsigned(printer, bits));
}

static bool all_are(const double *numbers, int count, double number) {
    for (int i = 0; numbers && i < count; i++)
        if (numbers[i] != number || signbit(numbers[i]) != signbit(number))
            return false;
    return true;
}

const char *print_value(Printer *printer, const Type *type, const double *numbers) {
    double first = numbers ? numbers[0] : 0;
    if (type_is_scalar(type))
        return print_number(printer, type->kind, first);

    bool is_zero = all_are(numbers, type->scalars, 0);
    if (is_zero && printer->is_wgsl && type->kind != TYPE_VECTOR)
        return print_construct(printer, type, nullptr, 0);

    bool is_flat = type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX;
    int count = is_flat ? type->scalars : type->count;
    if (type->kind == TYPE_VECTOR ? all_are(numbers, count, first) : is_flat && is_zero)
        count = 1;
    const char **parts = NEW_ARRAY(printer->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        const Type *part = is_flat ? type_scalar(type->scalar) : type_part(type, i);
        int offset = is_flat ? i : type_offset(type, i);
        parts[i] = print_value(printer, part, numbers ? numbers + offset : nullptr);
    }
    return print_construct(printer, type, parts, count);
}

// Arrays and named constants are declared once, outside the functions.
const char *print_constant(Printer *printer, const Node *constant) {
    const char **name = &printer->node_names[constant->id];
    if (*name)
        return *name;
    if (constant->name && printer->externals && g_strv_contains(printer->externals, constant->name))
        return names_claim_exactly(printer->names, constant->name);
    const Type *type = constant->type;
    const char *value = print_value(printer, type, constant->numbers);
    if ((type->kind != TYPE_ARRAY && !constant->name) || !is_finite_constant(constant))
        return value;

    const char *wanted = constant->name ? constant->name : "table";
    const char *key = FORMAT(printer, "%s = %s", wanted, value);
    *name = g_hash_table_lookup(printer->declared, key);
    if (!*name) {
        *name = names_claim(printer->names, wanted, SCOPE_MODULE);
        g_hash_table_insert(printer->declared, (char *)key, (char *)*name);
        const char *declarator = printer->is_wgsl ? *name : print_declarator(printer, type, *name);
        add_line(printer->globals, 0, FORMAT(printer, "const %s = %s;", declarator, value));
    }
    return *name;
}
