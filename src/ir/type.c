#include "ir/type.h"

#include <limits.h>

static const Type VOID = {.kind = TYPE_VOID};
static const Type TEXTURE = {.kind = TYPE_TEXTURE};

#define SHAPED(of_kind, of_scalar, parts, numbers, part) \
    {.kind = (of_kind),                                  \
     .scalar = (of_scalar),                              \
     .count = (parts),                                   \
     .scalars = (numbers),                               \
     .element = (part)}
#define VECTOR(scalar, lanes) SHAPED(TYPE_VECTOR, scalar, lanes, lanes, &VECTORS[scalar][1])
#define FAMILY(scalar)                                       \
    [scalar] = {[1] = SHAPED(scalar, scalar, 1, 1, nullptr), \
                VECTOR(scalar, 2),                           \
                VECTOR(scalar, 3),                           \
                VECTOR(scalar, 4)}
#define MATRIX(columns, rows) \
    [columns][rows] =         \
        SHAPED(TYPE_MATRIX, TYPE_FLOAT, columns, (columns) * (rows), &VECTORS[TYPE_FLOAT][rows])

static const Type VECTORS[TYPE_FLOAT + 1][5] = {FAMILY(TYPE_BOOL), FAMILY(TYPE_INT),
                                                FAMILY(TYPE_UINT), FAMILY(TYPE_FLOAT)};
static const Type MATRICES[5][5] = {MATRIX(2, 2), MATRIX(2, 3), MATRIX(2, 4),
                                    MATRIX(3, 2), MATRIX(3, 3), MATRIX(3, 4),
                                    MATRIX(4, 2), MATRIX(4, 3), MATRIX(4, 4)};

const Type *type_void() {
    return &VOID;
}

const Type *type_texture() {
    return &TEXTURE;
}

const Type *type_scalar(TypeKind scalar) {
    return type_vector(scalar, 1);
}

const Type *type_vector(TypeKind scalar, int lanes) {
    bool exists = scalar >= TYPE_BOOL && scalar <= TYPE_FLOAT && lanes >= 1 && lanes <= 4;
    return exists ? &VECTORS[scalar][lanes] : type_void();
}

const Type *type_matrix(int columns, int rows) {
    bool exists = columns >= 2 && columns <= 4 && rows >= 2 && rows <= 4;
    return exists ? &MATRICES[columns][rows] : type_void();
}

static int saturate(int64_t count) {
    return (int)MIN(count, INT_MAX);
}

static guint hash_array(const void *key) {
    const Type *array = key;
    return g_direct_hash(array->element) * 31 + array->count;
}

static gboolean is_same_array(const void *left, const void *right) {
    const Type *a = left, *b = right;
    return a->element == b->element && a->count == b->count;
}

TypeTable *type_table(Arena *arena) {
    TypeTable *table = NEW(arena, TypeTable);
    table->arena = arena;
    table->arrays = arena_own(arena, g_hash_table_new(hash_array, is_same_array),
                              (GDestroyNotify)g_hash_table_unref);
    return table;
}

const Type *type_array(TypeTable *table, const Type *item, int count) {
    Type wanted = {.kind = TYPE_ARRAY,
                   .count = count,
                   .scalars = saturate((int64_t)count * item->scalars),
                   .depth = item->depth + 1,
                   .element = item};
    Type *array = g_hash_table_lookup(table->arrays, &wanted);
    if (!array) {
        array = arena_copy(table->arena, &wanted, sizeof wanted);
        g_hash_table_add(table->arrays, array);
    }
    return array;
}

const Type *type_struct(TypeTable *table, const char *name, const Field *fields, int count) {
    Type *type = NEW(table->arena, Type);
    *type = (Type){.kind = TYPE_STRUCT,
                   .count = count,
                   .name = name,
                   .fields = arena_copy(table->arena, fields, count * sizeof *fields)};
    for (int i = 0; i < count; i++) {
        type->scalars = saturate((int64_t)type->scalars + fields[i].type->scalars);
        type->depth = MAX(type->depth, fields[i].type->depth + 1);
    }
    return type;
}

const Type *type_part(const Type *type, int index) {
    return type->kind == TYPE_STRUCT ? type->fields[index].type : type->element;
}

int type_offset(const Type *type, int index) {
    if (type->kind != TYPE_STRUCT)
        return index * type->element->scalars;
    int offset = 0;
    for (int i = 0; i < index; i++)
        offset += type->fields[i].type->scalars;
    return offset;
}

TypeKind type_scalar_at(const Type *type, int offset) {
    if (type->kind == TYPE_ARRAY)
        return type_scalar_at(type->element, offset % type->element->scalars);
    if (type->kind != TYPE_STRUCT)
        return type->scalar;
    const Field *field = type->fields;
    for (; offset >= field->type->scalars; field++)
        offset -= field->type->scalars;
    return type_scalar_at(field->type, offset);
}

const char *type_name(Arena *arena, const Type *type) {
    static const char *const NAMES[] = {
        [TYPE_VOID] = "void", [TYPE_BOOL] = "bool", [TYPE_INT] = "i32",
        [TYPE_UINT] = "u32",  [TYPE_FLOAT] = "f32", [TYPE_TEXTURE] = "texture",
    };
    switch (type->kind) {
    case TYPE_VECTOR: return arena_format(arena, "vec%d<%s>", type->count, NAMES[type->scalar]);
    case TYPE_MATRIX: return arena_format(arena, "mat%dx%d", type->count, type->element->count);
    case TYPE_ARRAY:
        return arena_format(arena, "array<%s, %d>", type_name(arena, type->element), type->count);
    case TYPE_STRUCT: return type->name;
    default: return NAMES[type->kind];
    }
}
