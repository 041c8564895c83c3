// From the names of types to types. f16 is read as f32, which only adds precision.
#include "base/limits.h"
#include "read/wgsl/reader.h"

static const struct {
    const char *name;
    TypeKind kind;
    char suffix; // as in vec3f
} SCALARS[] = {
    {"f32", TYPE_FLOAT, 'f'}, {"f16", TYPE_FLOAT, 'h'}, {"i32", TYPE_INT, 'i'},
    {"u32", TYPE_UINT, 'u'},  {"bool", TYPE_BOOL, 0},
};

// By the start of the name; the first that matches counts.
static const struct {
    const char *prefix, *what;
} UNSUPPORTED[] = {
    {"texture_cube", "cube maps"},
    {"texture_external", "video textures"},
    {"texture_storage", "storage textures"},
    {"texture_depth", "depth textures"},
    {"sampler_comparison", "depth textures"},
    {"texture_multisampled", "multisampled textures"},
    {"texture_2d_array", "texture arrays"},
    {"texture_1d", "1D textures"},
    {"texture_3d", "3D textures"},
    {"atomic", "atomics"},
};

// vec3, vec3f, mat2x4 or mat2x4f, taken apart. A vector has no columns.
typedef struct {
    int columns, rows;
    TypeKind kind; // TYPE_VOID without a suffix
} Grid;

static bool is_side(char digit) {
    return digit >= '2' && digit <= '4';
}

static bool parse_grid(const char *name, Grid *grid) {
    *grid = (Grid){};
    const char *rows;
    if (g_str_has_prefix(name, "mat") && is_side(name[3]) && name[4] == 'x') {
        grid->columns = name[3] - '0';
        rows = name + 5;
    } else if (g_str_has_prefix(name, "vec")) {
        rows = name + 3;
    } else {
        return false;
    }
    if (!is_side(rows[0]))
        return false;
    grid->rows = rows[0] - '0';
    for (size_t i = 0; rows[1] && i < G_N_ELEMENTS(SCALARS); i++)
        if (rows[1] == SCALARS[i].suffix && !rows[2])
            grid->kind = SCALARS[i].kind;
    return !rows[1] || grid->kind != TYPE_VOID;
}

static const Type *grid_type(Reader *reader, Grid grid) {
    if (grid.columns && grid.kind != TYPE_FLOAT)
        REFUSE(reader, "a matrix can only hold floats");
    if (grid.kind == TYPE_VOID)
        REFUSE(reader, "a vector can only hold scalars");
    return grid.columns ? type_matrix(grid.columns, grid.rows) : type_vector(grid.kind, grid.rows);
}

static const Type *find_scalar(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(SCALARS); i++)
        if (g_str_equal(name, SCALARS[i].name))
            return type_scalar(SCALARS[i].kind);
    return nullptr;
}

bool wgsl_is_type_name(const char *name) {
    Grid grid;
    return find_scalar(name) || parse_grid(name, &grid) || g_str_equal(name, "array");
}

// Holds a new array or struct to the limits, so that types can be walked by recursion.
static const Type *admit(Reader *reader, const Type *type) {
    if (type->scalars > LIMIT_TYPE_SCALARS)
        REFUSE(reader, "%s holds more than the limit of %d numbers", type_name(reader->arena, type),
               LIMIT_TYPE_SCALARS);
    if (type->depth > LIMIT_NESTING)
        REFUSE(reader, "types are nested deeper than the limit of %d levels", LIMIT_NESTING);
    return type;
}

static void expect_templates(Reader *reader, const Expression *name, int least, int most) {
    const char *text = name->token->text;
    if (most == 0 && name->templates.count > 0)
        REFUSE(reader, "%s takes nothing in angle brackets", text);
    if (name->templates.count < least || name->templates.count > most)
        REFUSE(reader, "%s needs %d argument%s in angle brackets", text, least,
               least > 1 ? "s" : "");
}

static const Type *array_type(Reader *reader, const Expression *name) {
    if (name->templates.count == 1)
        REFUSE(reader, "an array needs a size: storage buffers are not supported");
    expect_templates(reader, name, 2, 2);
    const Type *item = wgsl_type(reader, name->templates.items[0]);
    Value size = wgsl_constant(reader, name->templates.items[1]);
    if ((size.type->kind != TYPE_INT && size.type->kind != TYPE_UINT) || size.numbers[0] < 1)
        REFUSE(reader, "an array's size must be a positive integer");
    int count = (int)MIN(size.numbers[0], G_MAXINT);
    return admit(reader, type_array(reader->program->types, item, count));
}

static Value pointer_shape(Reader *reader, const Expression *name) {
    expect_templates(reader, name, 2, 3);
    const Token *space = name->templates.items[0]->token;
    if (!token_is(space, "function") && !token_is(space, "private"))
        REFUSE(reader, "pointers into the %s address space are not supported", space->text);
    return (Value){.form = FORM_POINTER, .type = wgsl_type(reader, name->templates.items[1])};
}

static const Type *texture_type(Reader *reader, const Expression *name) {
    expect_templates(reader, name, 1, 1);
    if (wgsl_type(reader, name->templates.items[0])->kind != TYPE_FLOAT)
        REFUSE(reader, "integer textures are not supported");
    return type_texture();
}

static const Type *predeclared_type(Reader *reader, const Expression *name) {
    const char *text = name->token->text;
    if (g_str_equal(text, "array"))
        return array_type(reader, name);
    if (g_str_equal(text, "texture_2d"))
        return texture_type(reader, name);
    if (find_scalar(text)) {
        expect_templates(reader, name, 0, 0);
        return find_scalar(text);
    }
    Grid grid;
    if (parse_grid(text, &grid)) {
        int templates = grid.kind == TYPE_VOID;
        expect_templates(reader, name, templates, templates);
        if (templates) {
            const Type *scalar = wgsl_type(reader, name->templates.items[0]);
            grid.kind = type_is_scalar(scalar) ? scalar->kind : TYPE_VOID;
        }
        return grid_type(reader, grid);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(UNSUPPORTED); i++)
        if (g_str_has_prefix(text, UNSUPPORTED[i].prefix))
            REFUSE(reader, "%s (%s) are not supported", UNSUPPORTED[i].what, text);
    REFUSE(reader, "unknown type '%s'", text);
}

static Value find_shape(Reader *reader, const Expression *name) {
    const Symbol *symbol = wgsl_find(reader, name->token->text);
    if (symbol) {
        DeclarationKind kind = symbol->declaration->kind;
        if (kind != DECLARATION_ALIAS && kind != DECLARATION_STRUCT)
            REFUSE(reader, "'%s' is not a type", name->token->text);
        expect_templates(reader, name, 0, 0);
        return symbol->value;
    }
    if (token_is(name->token, "ptr"))
        return pointer_shape(reader, name);
    if (token_is(name->token, "sampler"))
        return (Value){.form = FORM_SAMPLER, .type = type_void()};
    return (Value){.type = predeclared_type(reader, name)};
}

Value wgsl_shape(Reader *reader, const Expression *name) {
    move_to(reader, name->token);
    if (name->kind != EXPRESSION_NAME)
        REFUSE(reader, "expected a type");
    wgsl_descend(reader->failure, name->token->where);
    Value shape = find_shape(reader, name);
    wgsl_ascend(reader->failure);
    move_to(reader, name->token);
    return shape;
}

const Type *wgsl_type(Reader *reader, const Expression *name) {
    Value shape = wgsl_shape(reader, name);
    if (shape.form != FORM_VALUE || shape.type->kind == TYPE_TEXTURE)
        REFUSE(reader, "a %s cannot be stored", wgsl_describe(reader, shape));
    return shape.type;
}

// The type that `vec3(...)`, `mat2x2(...)` or `array(...)` makes of arguments of one kind, or
// nullptr for a name that says it all.
const Type *wgsl_inferred_type(Reader *reader, const char *name, const ValueList *arguments) {
    Grid grid;
    bool is_array = g_str_equal(name, "array");
    if (!is_array && (!parse_grid(name, &grid) || grid.kind != TYPE_VOID))
        return nullptr;
    if (arguments->count == 0 && !is_array && !grid.columns)
        return type_vector(TYPE_INT, grid.rows);
    if (arguments->count == 0 || !wgsl_unify(reader, arguments->items, arguments->count) ||
        arguments->items[0].type->kind == TYPE_TEXTURE)
        wgsl_refuse_arguments(reader, name, arguments);

    const Type *first = arguments->items[0].type;
    if (is_array)
        return admit(reader, type_array(reader->program->types, first, arguments->count));
    grid.kind = grid.columns ? TYPE_FLOAT : first->scalar;
    return grid_type(reader, grid);
}

const Type *wgsl_struct(Reader *reader, const Declaration *declaration) {
    if (declaration->parts.count == 0)
        REFUSE(reader, "a struct needs at least one member");
    LIST(Field) fields = {};
    GHashTable *names = arena_string_table(reader->arena);
    EACH (part, declaration->parts) {
        const Token *name = (*part)->name;
        if (!g_hash_table_add(names, (void *)name->text))
            FAIL(reader, name->where, "'%s' is already a member", name->text);
        PUSH(reader->arena, fields, (Field){name->text, wgsl_type(reader, (*part)->type)});
    }
    move_to(reader, declaration->name);
    return admit(reader, type_struct(reader->program->types, declaration->name->text, fields.items,
                                     fields.count));
}

const DeclarationList *wgsl_members(Reader *reader, const Type *type) {
    const Symbol *symbol = g_hash_table_lookup(reader->module, type->name);
    return &symbol->declaration->parts;
}
