// The vertex stage is taken to cover the canvas, but it still says what the varyings are: which way
// up they run, and from what to what. Three corners settle that, so it is run for those.
#include <math.h>

#include "ir/run.h"
#include "read/wgsl/stage.h"

constexpr int CORNERS = 3;

struct Triangle {
    Function *stage;
    NodeList arguments[CORNERS];
    const double *outputs[CORNERS];
    double weights[3][CORNERS]; // of each corner: at the top left, then across and down the canvas
};

typedef LIST(double) Numbers;

// Vertex buffers are not in the source. The first attribute is taken for a quad's corners in clip
// space, and any other for its texture coordinates.
static const double BUFFERS[2][CORNERS][4] = {
    {{-1, 1, 0, 1}, {1, 1, 0, 1}, {-1, -1, 0, 1}},
    {{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}},
};

static void feed(Reader *reader, const Declaration *input, const Type *type, int corner,
                 int *attributes, Numbers *numbers) {
    if (type->kind == TYPE_STRUCT) {
        for (int i = 0; i < type->count; i++)
            feed(reader, wgsl_members(reader, type)->items[i], type->fields[i].type, corner,
                 attributes, numbers);
        return;
    }
    const Token *builtin = wgsl_builtin_name(reader, &input->attributes);
    const double index[4] = {builtin && token_is(builtin, "vertex_index") ? corner : 0};
    const double *lanes = builtin ? index : BUFFERS[(*attributes)++ > 0][corner];
    for (int i = 0; i < type->scalars; i++)
        PUSH(reader->arena, *numbers, lanes[i % 4]);
}

static bool run_corner(Reader *reader, const Symbol *vertex, Triangle *triangle, int corner) {
    int attributes = 0;
    LIST(const double *) values = {};
    EACH (parameter, vertex->parameters) {
        if (parameter->form != FORM_VALUE || parameter->type->kind == TYPE_TEXTURE)
            return false;
        Numbers numbers = {};
        feed(reader, vertex->declaration->parts.items[values.count], parameter->type, corner,
             &attributes, &numbers);
        Node *argument =
            wgsl_node(reader, (Value){.type = parameter->type, .numbers = numbers.items});
        PUSH(reader->arena, triangle->arguments[corner], argument);
        PUSH(reader->arena, values, argument->numbers);
    }
    triangle->outputs[corner] = ir_run(reader->arena, reader->program, triangle->stage,
                                       (RunInputs){.arguments = values.items});
    return triangle->outputs[corner];
}

// Where the clip position starts in the stage's flattened result, or -1.
static int find_position(Reader *reader, const Type *result) {
    for (int i = 0; i < result->count; i++) {
        const Token *name =
            wgsl_builtin_name(reader, &wgsl_members(reader, result)->items[i]->attributes);
        if (name && token_is(name, "position") && result->fields[i].type == type_float(4))
            return type_offset(result, i);
    }
    return -1;
}

// The corners along one axis, from 0 to 1 over the part of the canvas that they span.
static void place_corners(const Triangle *triangle, int position, int axis, double along[CORNERS]) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < CORNERS; i++) {
        const double *clip = triangle->outputs[i] + position;
        along[i] = (axis == 0 ? clip[0] : -clip[1]) / clip[3];
        low = fmin(low, fmax(along[i], -1));
        high = fmax(high, fmin(along[i], 1));
    }
    for (int i = 0; i < CORNERS; i++)
        along[i] = (along[i] - low) / (high - low);
}

static bool find_weights(Triangle *triangle, int position) {
    double x[CORNERS], y[CORNERS];
    place_corners(triangle, position, 0, x);
    place_corners(triangle, position, 1, y);
    double area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
    for (int i = 0; i < CORNERS; i++) {
        int j = (i + 1) % CORNERS, k = (i + 2) % CORNERS;
        triangle->weights[0][i] = (x[j] * y[k] - x[k] * y[j]) / area;
        triangle->weights[1][i] = (y[j] - y[k]) / area;
        triangle->weights[2][i] = (x[k] - x[j]) / area;
    }
    return isnormal(area);
}

const Triangle *wgsl_run_vertex(Reader *reader, Symbol *vertex) {
    const Type *result = vertex->value.type;
    int position = result->kind == TYPE_STRUCT ? find_position(reader, result) : -1;
    if (position < 0)
        return nullptr;

    Triangle *triangle = NEW(reader->arena, Triangle);
    reader->function = triangle->stage = wgsl_new_function(reader, vertex);
    reader->is_in_vertex_stage = true;
    wgsl_body(reader, vertex, &vertex->parameters);
    reader->is_in_vertex_stage = false;
    for (int corner = 0; corner < CORNERS; corner++)
        if (!run_corner(reader, vertex, triangle, corner))
            return nullptr;
    return find_weights(triangle, position) ? triangle : nullptr;
}

// The corners' values of one output, mixed by `weights`. False if one depends on a uniform.
static bool mix_corners(const Triangle *triangle, int member, const double weights[CORNERS],
                        double mixed[4]) {
    const Type *result = triangle->stage->result;
    for (int lane = 0; lane < result->fields[member].type->count; lane++) {
        mixed[lane] = 0;
        for (int i = 0; i < CORNERS; i++)
            mixed[lane] += weights[i] * triangle->outputs[i][type_offset(result, member) + lane];
        if (!isfinite(mixed[lane]))
            return false;
    }
    return true;
}

static Node *call_corner(Builder *builder, const Triangle *triangle, int corner, int member) {
    const NodeList *arguments = &triangle->arguments[corner];
    Node *outputs = ir_call(builder, triangle->stage, arguments->items, arguments->count);
    return ir_member(builder, outputs, member);
}

// An output that depends on uniforms is worked out at each pixel, from three calls of the stage.
static Node *interpolate_calls(Builder *builder, const Triangle *triangle, int member) {
    Node *weights = ir_constant(builder->program, type_matrix(3, 3), triangle->weights[0]);
    Node *point = ir_construct(builder, type_float(3),
                               IR_ARGS(ir_float(builder->program, 1), bind_varying(builder, 2)));
    Node *shares = IR(builder, OP_PRODUCT, weights, point), *sum = nullptr;
    for (int i = 0; i < CORNERS; i++) {
        Node *output = call_corner(builder, triangle, i, member);
        Node *term = IR(builder, OP_MULTIPLY, output, ir_part(builder, shares, i));
        sum = sum ? IR(builder, OP_ADD, sum, term) : term;
    }
    return sum;
}

// start + across * x + down * y, in the short form that a texture coordinate allows.
static Node *interpolate_constants(Builder *builder, const Type *type, double terms[3][4]) {
    Program *program = builder->program;
    Node *uv = bind_varying(builder, 2), *change;
    if (type->count == 2 && terms[1][1] == 0 && terms[2][0] == 0) {
        const double scale[2] = {terms[1][0], terms[2][1]};
        bool is_plain = scale[0] == 1 && scale[1] == 1;
        change = is_plain ? uv : IR(builder, OP_MULTIPLY, uv, ir_constant(program, type, scale));
        if (terms[0][0] == 0 && terms[0][1] == 0)
            return change;
    } else {
        Node *x = ir_part(builder, uv, 0), *y = ir_part(builder, uv, 1);
        Node *across = IR(builder, OP_MULTIPLY, ir_constant(program, type, terms[1]), x);
        Node *down = IR(builder, OP_MULTIPLY, ir_constant(program, type, terms[2]), y);
        change = IR(builder, OP_ADD, across, down);
    }
    return IR(builder, OP_ADD, change, ir_constant(program, type, terms[0]));
}

static bool is_flat(const Declaration *input, const Type *type) {
    const Expression *how = wgsl_attribute(&input->attributes, "interpolate");
    return type->scalar != TYPE_FLOAT ||
           (how && how->operands.count > 0 && token_is(how->operands.items[0]->token, "flat"));
}

Node *wgsl_interpolate(Reader *reader, const Triangle *triangle, const Declaration *input,
                       const Type *type) {
    int member = wgsl_member_at(reader, triangle->stage->result,
                                wgsl_location(reader, &input->attributes), type);
    if (member < 0)
        return nullptr;
    if (is_flat(input, type))
        return call_corner(&reader->builder, triangle, 0, member);
    double terms[3][4];
    for (int i = 0; i < 3; i++)
        if (!mix_corners(triangle, member, triangle->weights[i], terms[i]))
            return interpolate_calls(&reader->builder, triangle, member);
    return interpolate_constants(&reader->builder, type, terms);
}
