// Declares uniforms and textures, with the comments from which scrim reads their settings back.
#include "write/printer.h"

#include <string.h>

#include "base/color.h"

// std140 and WGSL agree: a vec3 is aligned as a vec4, and a float may follow it closely.
int write_uniform_offset(const Program *program, int index) {
    int offset = 0;
    for (int i = 0;; i++) {
        int lanes = i < program->uniforms.count ? program->uniforms.items[i]->type->count : 4;
        int alignment = lanes == 3 ? 4 : lanes;
        offset = (offset + alignment - 1) / alignment * alignment;
        if (i == index)
            return offset;
        offset += lanes;
    }
}

const Type *declared_type(const Printer *printer, const Node *uniform) {
    TypeKind kind = uniform->uniform->declared;
    bool is_kept =
        !printer->for_page && uniform->uniform->input == INPUT_PARAMETER &&
        (kind == TYPE_INT || kind == TYPE_UINT || (kind == TYPE_BOOL && !printer->is_wgsl));
    return is_kept ? type_vector(kind, uniform->type->count) : uniform->type;
}

// \R is every character that ends a comment in either language.
static GStrv split_lines(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_split_simple("\\R", valid, 0, 0);
}

void print_notice(const char *notice, GString *text) {
    g_auto(GStrv) lines = split_lines(notice);
    for (char **line = lines; *line; line++) {
        // In GLSL a final backslash would pull the next line into the comment.
        int length = (int)strlen(*line);
        while (length > 0 && strchr("\\ \t", (*line)[length - 1]))
            length--;
        g_string_append_printf(text, "//%s%.*s\n", length ? " " : "", length, *line);
    }
}

static const char *spell_number(Printer *printer, float number) {
    const char *text = print_float(printer->arena, number);
    return g_str_has_suffix(text, ".0") ? arena_string(printer->arena, text, strlen(text) - 2)
                                        : text;
}

static const char *spell_setting(Printer *printer, const Node *parameter, const float *value) {
    int lanes = parameter->type->count;
    if (parameter->uniform->is_color) {
        char *color = arena_alloc(printer->arena, 10);
        color_format((float[]){value[0], value[1], value[2], lanes == 4 ? value[3] : 1}, color);
        return color;
    }
    const char *numbers[4];
    for (int i = 0; i < lanes; i++)
        numbers[i] = spell_number(printer, value[i]);
    return print_list(printer, numbers, lanes);
}

static const char *parameter_comment(Printer *printer, const Node *node) {
    const Uniform *uniform = node->uniform;
    if (printer->for_page || uniform->input != INPUT_PARAMETER)
        return "";
    const char *light = spell_setting(printer, node, uniform->light);
    const char *dark = spell_setting(printer, node, uniform->dark);
    GString *comment = arena_text(printer->arena);
    g_string_printf(comment, " // = %s", light);
    if (uniform->has_range)
        g_string_append_printf(comment, " [%s, %s]", spell_number(printer, uniform->low),
                               spell_number(printer, uniform->high));
    if (!g_str_equal(light, dark))
        g_string_append_printf(comment, " dark %s", dark);
    return comment->str;
}

static const char *texture_comment(Printer *printer, const Texture *texture) {
    static const char *const FILTERS[] = {"", " linear", " nearest"};
    static const char *const WRAPS[] = {"", " clamp", " mirror"};
    if (printer->for_page)
        return "";
    // A stand-in is left out, since a comment that names a file makes an ordinary texture.
    bool has_file = texture->source && texture->role == ROLE_IMAGE;
    g_auto(GStrv) source = split_lines(has_file ? texture->source : "");
    const char *settings =
        FORMAT(printer, "%s%s%s%s%s%s%s", *source ? " " : "", *source ? *source : "",
               FILTERS[texture->filter], WRAPS[texture->wrap],
               texture->bottom_up == printer->is_wgsl ? " flip" : "",
               texture->is_optional ? " optional" : "", texture->hides_child ? " hide" : "");
    return *settings ? FORMAT(printer, " // =%s", settings) : "";
}

static void print_uniforms(Printer *printer, GString *text) {
    const NodeList *uniforms = &printer->program->uniforms;
    const char **wanted = NEW_ARRAY(printer->arena, const char *, uniforms->count);
    for (int i = 0; i < uniforms->count; i++) {
        Input input = uniforms->items[i]->uniform->input;
        wanted[i] = input == INPUT_PARAMETER ? uniforms->items[i]->name : INPUTS[input].name;
    }

    const char *block = nullptr, *variable = nullptr, **members = nullptr;
    if (printer->is_wgsl) {
        block = names_claim(printer->names, "Uniforms", SCOPE_MODULE);
        variable = names_claim(printer->names, "uniforms", SCOPE_MODULE);
        members = names_of_members(printer->names, wanted, uniforms->count);
        g_string_append_printf(text, "struct %s {\n", block);
    } else if (printer->for_page) {
        g_string_append(text, "layout(std140) uniform Uniforms {\n");
    }
    for (int i = 0; i < uniforms->count; i++) {
        const Node *node = uniforms->items[i];
        const char *name =
            members ? members[i] : names_claim(printer->names, wanted[i], SCOPE_MODULE);
        printer->node_names[node->id] = variable ? FORMAT(printer, "%s.%s", variable, name) : name;
        g_string_append_printf(text, "%s%s%s%s\n", block || printer->for_page ? "  " : "uniform ",
                               print_declarator(printer, declared_type(printer, node), name),
                               block ? "," : ";", parameter_comment(printer, node));
    }
    if (printer->is_wgsl)
        g_string_append_printf(text, "}\n\n@group(0) @binding(0) var<uniform> %s: %s;\n", variable,
                               block);
    else if (printer->for_page)
        g_string_append(text, "};\n");
}

static void print_texture(Printer *printer, int index, GString *text) {
    const Node *node = printer->program->textures.items[index];
    bool is_numbered = printer->for_page && !printer->is_wgsl;
    const char *name =
        is_numbered ? names_claim_exactly(printer->names, FORMAT(printer, "texture%d", index))
                    : names_claim(printer->names, node->name, SCOPE_MODULE);
    printer->node_names[node->id] = name;
    const char *declarator = print_declarator(printer, node->type, name);
    const char *comment = texture_comment(printer, node->texture);
    if (!printer->is_wgsl) {
        g_string_append_printf(text, "uniform %s;%s\n", declarator, comment);
        return;
    }
    const char *sampler =
        names_claim(printer->names, FORMAT(printer, "%sSampler", name), SCOPE_MODULE);
    printer->sampler_names[node->id] = sampler;
    g_string_append_printf(text, "@group(0) @binding(%d) var %s;%s\n", 1 + 2 * index, declarator,
                           comment);
    g_string_append_printf(text, "@group(0) @binding(%d) var %s: sampler;\n", 2 + 2 * index,
                           sampler);
}

void print_interface(Printer *printer, GString *text) {
    // Textures choose their names first, since a page finds them by name.
    GString *textures = arena_text(printer->arena);
    for (int i = 0; i < printer->program->textures.count; i++)
        print_texture(printer, i, textures);
    if (printer->program->uniforms.count)
        print_uniforms(printer, text);
    g_string_append(text, textures->str);
}
