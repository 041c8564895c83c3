// Spells types, and declares each struct when it is first named.
#include "write/printer.h"

typedef struct {
    const char *name;
    const char **fields;
} Struct;

typedef struct {
    const char *glsl, *glsl_prefix, *wgsl, *wgsl_suffix;
} ScalarSpelling;

static const ScalarSpelling SCALARS[] = {
    [TYPE_BOOL] = {"bool", "b", "bool", "<bool>"},
    [TYPE_INT] = {"int", "i", "i32", "i"},
    [TYPE_UINT] = {"uint", "u", "u32", "u"},
    [TYPE_FLOAT] = {"float", "", "f32", "f"},
};

static const Struct *declare_struct(Printer *printer, const Type *type, const char *name,
                                    const Field *fields, int count) {
    Struct *declared = g_hash_table_lookup(printer->structs, type);
    if (declared)
        return declared;
    declared = NEW(printer->arena, Struct);
    g_hash_table_insert(printer->structs, (Type *)type, declared);
    declared->name = names_claim(printer->names, name ? name : "Record", SCOPE_MODULE);

    const char **wanted = NEW_ARRAY(printer->arena, const char *, count);
    for (int i = 0; i < count; i++)
        wanted[i] = fields[i].name;
    declared->fields = names_of_members(printer->names, wanted, count);

    // Its fields' types are declared as they are spelled, and so come before it.
    GString *text = arena_text(printer->arena);
    g_string_printf(text, "\nstruct %s {\n", declared->name);
    for (int i = 0; i < count; i++) {
        const char *field = print_declarator(printer, fields[i].type, declared->fields[i]);
        add_line(text, 1, FORMAT(printer, printer->is_wgsl ? "%s," : "%s;", field));
    }
    g_string_append_printf(printer->types, "%s}%s\n", text->str, printer->is_wgsl ? "" : ";");
    return declared;
}

// GLSL ES 3.00 has no arrays of arrays, so there an inner array is the only field of a struct.
static const Struct *struct_of(Printer *printer, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return declare_struct(printer, type, "Row", &(Field){"items", type}, 1);
    return declare_struct(printer, type, type->name, type->fields, type->count);
}

static bool holds_rows(const Printer *printer, const Type *type) {
    return !printer->is_wgsl && type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY;
}

static const char *print_item_type(Printer *printer, const Type *array) {
    return holds_rows(printer, array) ? struct_of(printer, array->element)->name
                                      : print_type(printer, array->element);
}

const char *print_type(Printer *printer, const Type *type) {
    const ScalarSpelling *scalar = &SCALARS[type->scalar];
    bool is_wgsl = printer->is_wgsl;
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_TEXTURE: return is_wgsl ? "texture_2d<f32>" : "sampler2D";
    case TYPE_STRUCT: return struct_of(printer, type)->name;
    case TYPE_ARRAY:
        return FORMAT(printer, is_wgsl ? "array<%s, %d>" : "%s[%d]", print_item_type(printer, type),
                      type->count);
    case TYPE_MATRIX:
        if (!is_wgsl && type->count == type->element->count)
            return FORMAT(printer, "mat%d", type->count);
        return FORMAT(printer, "mat%dx%d%s", type->count, type->element->count, is_wgsl ? "f" : "");
    case TYPE_VECTOR:
        return is_wgsl ? FORMAT(printer, "vec%d%s", type->count, scalar->wgsl_suffix)
                       : FORMAT(printer, "%svec%d", scalar->glsl_prefix, type->count);
    default: return is_wgsl ? scalar->wgsl : scalar->glsl;
    }
}

const char *print_declarator(Printer *printer, const Type *type, const char *name) {
    if (printer->is_wgsl)
        return FORMAT(printer, "%s: %s", name, print_type(printer, type));
    if (type->kind == TYPE_ARRAY)
        return FORMAT(printer, "%s %s[%d]", print_item_type(printer, type), name, type->count);
    return FORMAT(printer, "%s %s", print_type(printer, type), name);
}

const char *print_field(Printer *printer, const Type *type, int index) {
    return struct_of(printer, type)->fields[index];
}

const char *print_list(Printer *printer, const char *const *items, int count) {
    GString *list = g_string_new(nullptr);
    for (int i = 0; i < count; i++)
        g_string_append(g_string_append(list, i ? ", " : ""), items[i]);
    return arena_take(printer->arena, g_string_free(list, false));
}

const char *print_construct(Printer *printer, const Type *type, const char **parts, int count) {
    for (int i = 0; holds_rows(printer, type) && i < count; i++)
        parts[i] = FORMAT(printer, "%s(%s)", print_item_type(printer, type), parts[i]);
    return FORMAT(printer, "%s(%s)", print_type(printer, type), print_list(printer, parts, count));
}
