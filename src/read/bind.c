#include "read/bind.h"

#include <string.h>

#include "base/limits.h"
#include "read/cube.h"
#include "read/parameter.h"
#include "read/role.h"
#include "read/texture.h"

typedef enum { SCALAR, VECTOR, ARRAY_OF_FOUR } Form;

// A name that means an input when it is declared in this form.
typedef struct {
    const char *names; // each with a space before and after
    Form form;
    Input input;
    Node *(*derive)(Builder *builder, int item); // when it is not that input as it is
} Meaning;

struct Binding {
    const char *name;
    const Type *type;
    const Meaning *meaning;
    Node *parameter;
    const Binding **parts; // of a matrix, an array or a struct
};

static Node *unit_pointer(Builder *builder, int) {
    Node *pointer = ir_input(builder->program, INPUT_POINTER);
    return IR(builder, OP_DIVIDE, pointer, ir_input(builder->program, INPUT_SIZE));
}

static Node *frame_rate(Builder *builder, int) {
    return ir_float(builder->program, NOMINAL_FRAME_RATE);
}

static Node *frame_time(Builder *builder, int) {
    return ir_float(builder->program, 1.0 / NOMINAL_FRAME_RATE);
}

static Node *channel_time(Builder *builder, int) {
    return ir_input(builder->program, INPUT_TIME);
}

// Frames are counted upwards, even while a page runs time backwards.
static Node *frame(Builder *builder, int item) {
    Node *time = IR(builder, OP_ABS, channel_time(builder, item));
    Node *frames = IR(builder, OP_MULTIPLY, time, frame_rate(builder, item));
    return IR(builder, OP_FLOOR, IR(builder, OP_ADD, frames, ir_float(builder->program, 0.5)));
}

static Node *picture_size(Builder *builder, int) {
    Node *known = ir_find_named(&builder->program->uniforms, PICTURE_SIZE);
    return known ? known : ir_parameter(builder->program, PICTURE_SIZE, 2);
}

static Node *sample_rate(Builder *builder, int) {
    return ir_float(builder->program, 44100);
}

static Node *texture_size(Builder *builder, Node *texture) {
    Program *program = builder->program;
    Node *size =
        ir_convert(builder, TYPE_FLOAT, IR(builder, OP_TEXTURE_SIZE, texture, ir_int(program, 0)));
    if (texture->texture->kind != TEXTURE_CUBE)
        return size;
    Node *faces = ir_constant(program, type_float(2), (double[]){CUBE_COLUMNS, CUBE_ROWS});
    return IR(builder, OP_DIVIDE, size, faces);
}

static Node *channel_size(Builder *builder, int item) {
    g_autofree char *name = g_strdup_printf("iChannel%d", item);
    Node *texture = ir_find_named(&builder->program->textures, name);
    return texture ? texture_size(builder, texture) : ir_filled(builder->program, type_float(2), 0);
}

static const Meaning MEANINGS[] = {
    {" iResolution u_resolution uResolution resolution res size ", VECTOR, INPUT_SIZE, nullptr},
    {" iTime iGlobalTime u_time uTime time t ", SCALAR, INPUT_TIME, nullptr},
    {" u_mouse pointer ", VECTOR, INPUT_POINTER, nullptr},
    {" mouse uMouse ", VECTOR, INPUT_POINTER, unit_pointer},
    {" iMouse ", VECTOR, INPUT_MOUSE, nullptr},
    {" pointer_presence ", SCALAR, INPUT_PRESENCE, nullptr},
    {" pointer_velocity ", VECTOR, INPUT_VELOCITY, nullptr},
    {" scroll_progress ", SCALAR, INPUT_SCROLL, nullptr},
    {" dark ", SCALAR, INPUT_DARK, nullptr},
    {" pixel_ratio ", SCALAR, INPUT_PIXEL_RATIO, nullptr},
    {" iDate ", VECTOR, INPUT_DATE, nullptr},
    {" iFrame ", SCALAR, INPUT_TIME, frame},
    {" iFrameRate ", SCALAR, INPUT_TIME, frame_rate},
    {" iTimeDelta ", SCALAR, INPUT_TIME, frame_time},
    {" iSampleRate ", SCALAR, INPUT_TIME, sample_rate},
    {" iChannelTime ", ARRAY_OF_FOUR, INPUT_TIME, channel_time},
    {" iChannelResolution ", ARRAY_OF_FOUR, INPUT_SIZE, channel_size},
};

// These are parameters if they are given a default. All but the last are glslViewer's.
static const Meaning WEAK_MEANINGS[] = {
    {" u_date ", VECTOR, INPUT_DATE, nullptr},
    {" u_delta ", SCALAR, INPUT_TIME, frame_time},
    {" u_frame ", SCALAR, INPUT_TIME, frame},
    {" u_pixelDensity ", SCALAR, INPUT_PIXEL_RATIO, nullptr},
    {" picture_size ", VECTOR, INPUT_SIZE, picture_size},
};

static bool has_form(const Type *type, Form form) {
    if (form == ARRAY_OF_FOUR)
        return type->kind == TYPE_ARRAY && type->count <= 4 &&
               type_is_scalar_or_vector(type->element);
    return form == SCALAR ? type_is_scalar(type) : type->kind == TYPE_VECTOR;
}

static const Meaning *find_among(const Meaning *meanings, size_t count, const char *name,
                                 const Type *type) {
    g_autofree char *word = g_strconcat(" ", name, " ", nullptr);
    for (size_t i = 0; i < count; i++) {
        if (strstr(meanings[i].names, word) && has_form(type, meanings[i].form))
            return &meanings[i];
    }
    return nullptr;
}

// By the name itself; or by the one that its comment gives, as in `float clock; // = time`.
static const Meaning *find_meaning(const char *name, const Type *type, const char *value) {
    const Meaning *meaning = find_among(MEANINGS, G_N_ELEMENTS(MEANINGS), name, type);
    if (meaning)
        return meaning;
    return value ? find_meaning(value, type, nullptr)
                 : find_among(WEAK_MEANINGS, G_N_ELEMENTS(WEAK_MEANINGS), name, type);
}

bool bind_is_input(const char *name, const Type *type) {
    return find_meaning(name, type, "0");
}

// What follows the = that opens a comment on that line, or nullptr.
static const char *comment_value(Arena *arena, Location where) {
    const char *line = location_line(arena, where);
    for (const char *c = line ? strchr(line, '/') : nullptr; c; c = strchr(c + 1, '/')) {
        const char *equals = c[1] == '/' || c[1] == '*' ? c + 2 + strspn(c + 2, " \t") : "";
        if (equals[0] == '=' && equals[1] != '=') {
            const char *end = c[1] == '*' ? strstr(equals, "*/") : nullptr;
            return g_strstrip(arena_string(arena, equals + 1,
                                           end ? (size_t)(end - equals - 1) : strlen(equals + 1)));
        }
    }
    return nullptr;
}

static bool is_named_as_color(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "color") || strstr(lower, "colour");
}

// A matrix, an array or a struct becomes a parameter for each of its vectors: light_color,
// weights_2.
static Binding *bind_parameter(Program *program, const char *name, const Type *type,
                               const double *initial, Location where, Log *log) {
    Binding *binding = NEW(program->arena, Binding);
    *binding = (Binding){.name = name, .type = type};
    if (program->uniforms.count + (type_is_scalar_or_vector(type) ? 1 : type->count) >
        LIMIT_PARAMETERS) {
        log_error(log, where, "the shader has more than the limit of %d parameters",
                  LIMIT_PARAMETERS);
        return nullptr;
    }
    if (type_is_scalar_or_vector(type)) {
        Node *node = binding->parameter = ir_parameter(program, name, type->count);
        node->where = where;
        node->uniform->declared = type->scalar;
        node->uniform->has_default = initial;
        node->uniform->is_color =
            type->scalar == TYPE_FLOAT && type->count >= 3 && is_named_as_color(name);
        for (int i = 0; initial && i < type->count; i++)
            node->uniform->light[i] = node->uniform->dark[i] = (float)initial[i];
        return binding;
    }

    binding->parts = NEW_ARRAY(program->arena, const Binding *, type->count);
    for (int i = 0; i < type->count; i++) {
        const char *part = type->kind == TYPE_STRUCT
                               ? arena_format(program->arena, "%s_%s", name, type->fields[i].name)
                               : arena_format(program->arena, "%s_%d", name, i);
        binding->parts[i] =
            bind_parameter(program, part, type_part(type, i),
                           initial ? initial + type_offset(type, i) : nullptr, where, log);
        if (!binding->parts[i])
            return nullptr;
    }
    return binding;
}

const Binding *bind_uniform(Program *program, const char *name, const Type *type, Node *initial,
                            Location where, Log *log) {
    name = arena_format(program->arena, "%s", name);
    const char *value = comment_value(program->arena, where);
    const Meaning *meaning = find_meaning(name, type, value);
    if (meaning)
        return arena_copy(program->arena,
                          &(Binding){.name = name, .type = type, .meaning = meaning},
                          sizeof(Binding));

    Binding *binding =
        bind_parameter(program, name, type, initial ? initial->numbers : nullptr, where, log);
    if (!binding || !binding->parameter || !value)
        return binding;
    return parameter_parse(binding->parameter, value, where, log) ? binding : nullptr;
}

// Drops lanes, or adds them from `padding`.
static Node *fit(Builder *builder, Node *value, const Type *type, const double padding[4]) {
    int has = value->type->count, wants = type->count;
    if (wants < has)
        value = ir_lanes(builder, value, (int[]){0, 1, 2}, wants);
    if (wants > has) {
        Node *rest = ir_constant(builder->program, type_float(wants - has), padding + has);
        value = ir_construct(builder, type_float(wants), IR_ARGS(value, rest));
    }
    return ir_convert(builder, type->scalar, value);
}

static Node *input_value(Builder *builder, const Binding *binding, const Type *type, int item) {
    const Meaning *meaning = binding->meaning;
    // The third lane of a size is the pixel's aspect ratio.
    const double padding[4] = {0, 0, meaning->input == INPUT_SIZE, 0};
    if (meaning->derive)
        return fit(builder, meaning->derive(builder, item), type, padding);
    Node *input = ir_input(builder->program, meaning->input);
    input->name = binding->name;
    return fit(builder, input, type, padding);
}

Node *bind_value(Builder *builder, const Binding *binding) {
    const Type *type = binding->type;
    if (binding->parameter)
        return ir_convert(builder, type->scalar, binding->parameter);
    if (type_is_scalar_or_vector(type))
        return input_value(builder, binding, type, 0);

    Node **parts = NEW_ARRAY(builder->program->arena, Node *, type->count);
    for (int i = 0; i < type->count; i++)
        parts[i] = binding->parts ? bind_value(builder, binding->parts[i])
                                  : input_value(builder, binding, type->element, i);
    return ir_construct(builder, type, parts, type->count);
}

Node *bind_texture(Program *program, const char *name, Location where, Log *) {
    Node *node = ir_texture(program, arena_format(program->arena, "%s", name));
    node->where = where;
    node->texture->bottom_up = program->origin == ORIGIN_BOTTOM_LEFT;
    const char *value = comment_value(program->arena, where);
    if (value)
        texture_parse(program, node, value, where.file);
    role_assign(node);
    return node;
}

static void bind_texture_size(Program *program, Node *texture, const Node *parameter) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            for (int i = 0; i < node->arg_count; i++) {
                Builder builder = ir_before(program, node);
                if (node->args[i] == parameter)
                    node->args[i] = fit(&builder, texture_size(&builder, texture), parameter->type,
                                        (double[]){0, 0, 1, 0});
            }
        }
    }
}

void bind_texture_sizes(Program *program) {
    int kept = 0;
    EACH (item, program->uniforms) {
        Node *node = *item;
        bool is_size = node->uniform->input == INPUT_PARAMETER && !node->uniform->has_default &&
                       node->type->count > 1 && g_str_has_suffix(node->name, "Resolution");
        g_autofree char *name =
            is_size ? g_strndup(node->name, strlen(node->name) - strlen("Resolution")) : nullptr;
        Node *texture = name ? ir_find_named(&program->textures, name) : nullptr;
        if (texture)
            bind_texture_size(program, texture, node);
        else
            program->uniforms.items[kept++] = node;
    }
    program->uniforms.count = kept;
}

Node *bind_varying(Builder *builder, int lanes) {
    Program *program = builder->program;
    Node *across = IR(builder, OP_DIVIDE, program->position, ir_input(program, INPUT_SIZE));
    return fit(builder, across, type_float(lanes), (double[]){0, 0, 0, 1});
}
