#include "serve/describe.h"

#include "compile/catalogue.h"
#include "compile/stand_in.h"

// Paths and the source's lines may hold any bytes, and JSON only UTF-8.
static json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

static json_t *json_texts(const char *const *texts) {
    json_t *list = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(list, json_text(*texts));
    return list;
}

json_t *describe_error(const Log *log) {
    const ScrimMessage *error = log_first_error(log);
    return error ? json_pack("{s:o, s:i, s:o, s:o}", "file", json_text(error->file), "line",
                             error->line, "text", json_text(error->text), "excerpt",
                             json_text(error->excerpt))
                 : nullptr;
}

json_t *describe_project(const char *source, const char *name, const ScrimShaderOptions *options) {
    return json_pack("{s:o, s:s, s:o, s:o, s:b}", "source", json_text(source), "name", name,
                     "settings", json_texts(options->settings), "includeFolders",
                     json_texts(options->include_folders), "exact", options->exact);
}

// The studio's own words serve as a shape, unless a setting names a file.
static const char *stand_in_path(const Texture *texture) {
    if (texture->role == ROLE_PICTURE && has_stand_in(texture))
        return "picture.webp";
    return texture->role == ROLE_SHAPE && texture->source ? "shape.webp" : nullptr;
}

void describe_shader(json_t *draft, const ScrimShader *shader) {
    g_autoptr(Arena) arena = arena_new();
    json_t *children = json_object();
    NodeList images = graph_images(arena, shader->graph);
    EACH (node, images) {
        const Texture *texture = (*node)->texture;
        if (texture->role != ROLE_IMAGE)
            json_object_set_new(children, texture->role == ROLE_PICTURE ? "picture" : "shape",
                                json_pack("{s:s*}", "file", stand_in_path(texture)));
    }
    json_object_set_new(draft, "children", children);
    json_object_set_new(draft, "parameters", catalogue_parameters(shader));
    json_object_set_new(draft, "presets", catalogue_presets(shader));
}

const Texture *described_stand_in(const ScrimShader *shader, const char *path) {
    g_autoptr(Arena) arena = arena_new();
    NodeList images = graph_images(arena, shader->graph);
    EACH (node, images)
        if (g_strcmp0(stand_in_path((*node)->texture), path) == 0)
            return (*node)->texture;
    return nullptr;
}
