// Types. Equal types are the same pointer, except that every struct is its own type.
#pragma once

#include "base/list.h"

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_TEXTURE, // a 2D image with its sampler; only textures and arguments have this type
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
} Field;

struct Type {
    TypeKind kind;
    TypeKind scalar;     // of a scalar, vector or matrix; TYPE_VOID otherwise
    int count;           // lanes, columns, items or fields; 1 for a scalar
    int scalars;         // numbers in the flattened value, saturating at INT_MAX
    int depth;           // arrays and structs in each other
    const Type *element; // a vector's scalar, a matrix's column, an array's item
    const char *name;    // of a struct
    const Field *fields;
};

// Holds the arrays and structs of a program and of its copies.
typedef struct {
    Arena *arena;
    GHashTable *arrays;
} TypeTable;

TypeTable *type_table(Arena *arena);

const Type *type_void();
const Type *type_texture();
const Type *type_scalar(TypeKind scalar);
const Type *type_vector(TypeKind scalar, int lanes); // one lane gives the scalar
const Type *type_matrix(int columns, int rows);
const Type *type_array(TypeTable *table, const Type *item, int count);
const Type *type_struct(TypeTable *table, const char *name, const Field *fields, int count);

static inline const Type *type_float(int lanes) {
    return type_vector(TYPE_FLOAT, lanes);
}

static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_FLOAT;
}

static inline bool type_is_scalar_or_vector(const Type *type) {
    return type_is_scalar(type) || type->kind == TYPE_VECTOR;
}

// The type of lane, column, item or field `index`, and where it starts in the flattened value.
const Type *type_part(const Type *type, int index);
int type_offset(const Type *type, int index);

// The kind of number at `offset` in the flattened value.
TypeKind type_scalar_at(const Type *type, int offset);

// For the IR's listing and for messages: f32, vec3<i32>, mat2x3, array<f32, 4>, a struct's name.
const char *type_name(Arena *arena, const Type *type);
