// Prints what joins an entry to the GPU. A vertex stage covers its target with one triangle, unless
// it places its own corners.
#include "write/printer.h"

static bool is_vertex_stage(const Printer *printer) {
    return printer->program->entry->result == type_void();
}

static NodeList carried_globals(const Printer *printer) {
    NodeList carried = {};
    EACH (global, printer->program->globals)
        if ((*global)->carried > 0)
            PUSH(printer->arena, carried, *global);
    return carried;
}

static const Node *corner_global(const Printer *printer) {
    EACH (global, printer->program->globals)
        if ((*global)->carried == CARRIES_CORNER)
            return *global;
    return nullptr;
}

// Call it before the body, which may read the index as its position.
static const char *print_corner(Printer *printer, const char *index) {
    const char *vector = print_type(printer, type_float(2));
    printer->node_names[printer->program->position->id] =
        FORMAT(printer, "%s(%s(%s))", vector, print_type(printer, type_float(1)), index);
    const Node *corner = corner_global(printer);
    if (corner)
        return print_expression(printer, corner);
    return FORMAT(printer,
                  printer->is_wgsl ? "vec2f(vec2(%s & 1, %s & 2)) * 4.0 - 1.0"
                                   : "vec2(%s & 1, %s & 2) * 4.0 - 1.0",
                  index, index);
}

static const char *flat_member(Printer *printer, const Node *global, const char *name) {
    return FORMAT(printer, "@location(%d) @interpolate(flat) %s: vec4f", global->carried - 1, name);
}

void print_stage_interface(Printer *printer, GString *text) {
    NodeList carried = carried_globals(printer);
    EACH (global, carried) {
        const char *name = names_claim(printer->names, (*global)->name, SCOPE_MODULE);
        printer->node_names[(*global)->id] = name;
        if (printer->is_wgsl)
            g_string_append_printf(text, "var<private> %s: vec4f;\n", name);
        else
            g_string_append_printf(text, "flat %s vec4 %s;\n",
                                   is_vertex_stage(printer) ? "out" : "in", name);
    }
    if (!printer->is_wgsl && !is_vertex_stage(printer)) {
        printer->node_names[printer->program->position->id] = "gl_FragCoord";
        printer->output = names_claim(printer->names, "outColor", SCOPE_MODULE);
        g_string_append_printf(text, "out vec4 %s;\n", printer->output);
    }
}

static void print_glsl_entry(Printer *printer) {
    add_line(printer->code, 0, "void main() {");
    const char *corner = is_vertex_stage(printer) ? print_corner(printer, "gl_VertexID") : nullptr;
    print_body(printer);
    if (corner)
        add_line(printer->code, 1, FORMAT(printer, "gl_Position = vec4(%s, 0.0, 1.0);", corner));
}

static void print_wgsl_vertex(Printer *printer) {
    NodeList carried = carried_globals(printer);
    const char *corner = names_claim(printer->names, "Corner", SCOPE_BLOCK);
    const char *index = names_claim(printer->names, "index", SCOPE_BLOCK);
    GString *members = arena_text(printer->arena), *values = arena_text(printer->arena);
    EACH (global, carried) {
        const char *name = printer->node_names[(*global)->id];
        g_string_append_printf(members, "  %s,\n", flat_member(printer, *global, name));
        g_string_append_printf(values, ", %s", name);
    }
    g_string_append_printf(printer->code,
                           "struct %s {\n  @builtin(position) position: vec4f,\n%s}\n\n"
                           "@vertex\nfn main(@builtin(vertex_index) %s: u32) -> %s {\n",
                           corner, members->str, index, corner);
    const char *place = print_corner(printer, index);
    print_body(printer);
    add_line(printer->code, 1,
             FORMAT(printer, "return %s(vec4f(%s, 0.0, 1.0)%s);", corner, place, values->str));
}

static void print_wgsl_fragment(Printer *printer) {
    NodeList carried = carried_globals(printer);
    const char *position = names_claim(printer->names, "position", SCOPE_BLOCK);
    printer->node_names[printer->program->position->id] = position;
    GString *inputs = arena_text(printer->arena), *copies = arena_text(printer->arena);
    EACH (global, carried) {
        const char *name = printer->node_names[(*global)->id];
        const char *input = names_claim(printer->names, FORMAT(printer, "%sIn", name), SCOPE_BLOCK);
        g_string_append_printf(inputs, ",\n    %s", flat_member(printer, *global, input));
        g_string_append_printf(copies, "  %s = %s;\n", name, input);
    }
    g_string_append_printf(
        printer->code,
        "@fragment\nfn main(@builtin(position) %s: vec4f%s) -> @location(0) vec4f {\n%s", position,
        inputs->str, copies->str);
    print_body(printer);
}

void print_entry(Printer *printer) {
    if (!printer->is_wgsl)
        print_glsl_entry(printer);
    else
        (is_vertex_stage(printer) ? print_wgsl_vertex : print_wgsl_fragment)(printer);
}
