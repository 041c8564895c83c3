// Declares the functions that stand in for built-ins which a language lacks.
#include "write/printer.h"

#include <string.h>

#include "base/assets.h"

// The paragraph under the comment `// TITLE`, or nullptr.
static const char *find_paragraph(Printer *printer, const char *title) {
    const char *file =
        asset_text(printer->is_wgsl ? "src/write/helpers.wgsl" : "src/write/helpers.glsl");
    const char *heading = FORMAT(printer, "\n// %s\n", title), *start = strstr(file, heading);
    if (!start)
        return nullptr;
    start += strlen(heading);
    return arena_string(printer->arena, start, strstr(start, "\n}\n") + 3 - start);
}

static const char *replace_word(Printer *printer, const char *text, const char *word,
                                const char *replacement) {
    g_autoptr(GRegex) pattern = g_regex_new(FORMAT(printer, "\\b%s\\b", word), 0, 0, nullptr);
    return arena_take(printer->arena,
                      g_regex_replace_literal(pattern, text, -1, 0, replacement, 0, nullptr));
}

const char *print_helper(Printer *printer, const char *helper, const Type *type) {
    const char *spelled = print_type(printer, type);
    const char *title = FORMAT(printer, "%s %s", helper, spelled);
    const char *name = g_hash_table_lookup(printer->declared, title);
    if (name)
        return name;

    const char *text = find_paragraph(printer, title);
    if (!text)
        text = find_paragraph(printer, helper);
    const char *first = text + strcspn(text, " ") + 1;
    const char *stem = arena_string(printer->arena, first, strcspn(first, "("));
    name = type->count > 1 ? FORMAT(printer, "%s%d", stem, type->count) : stem;
    name = names_claim(printer->names, name, SCOPE_MODULE);
    g_hash_table_insert(printer->declared, (char *)title, (char *)name);

    text = replace_word(printer, text, "T", spelled);
    text =
        replace_word(printer, text, "B", print_type(printer, type_vector(TYPE_BOOL, type->count)));
    text =
        replace_word(printer, text, "U", print_type(printer, type_vector(TYPE_UINT, type->count)));
    g_string_append_printf(printer->helpers, "\n%s", replace_word(printer, text, stem, name));
    return name;
}
