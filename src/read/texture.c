#include "read/texture.h"

#include <string.h>

#include "base/limits.h"
#include "read/cube.h"
#include "read/pattern.h"
#include "read/role.h"
#include "read/stock.h"

static bool is_address(const char *source) {
    return g_str_has_prefix(source, "http://") || g_str_has_prefix(source, "https://");
}

bool texture_holds_tab(const Texture *texture) {
    return texture->source && texture->source[0] == '(' && g_str_has_suffix(texture->source, ")");
}

bool texture_holds_shader(const Texture *texture) {
    const char *source = texture->source;
    return source && !is_address(source) &&
           (texture_holds_tab(texture) || g_str_equal(source, "self") ||
            text_has(source, "(?i)\\.(frag|glsl|wgsl|fs|fsh|isf|json|shader|shadertoy|twigl)$"));
}

static bool take_option(Texture *texture, const char *word, bool *flip) {
    static const char *const FILTERS[] = {
        [FILTER_MIPMAP] = "mipmap", [FILTER_LINEAR] = "linear", [FILTER_NEAREST] = "nearest"};
    static const char *const WRAPS[] = {
        [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror"};
    for (int i = 0; i < 3; i++) {
        if (g_str_equal(word, FILTERS[i])) {
            texture->filter = i;
            return true;
        }
        if (g_str_equal(word, WRAPS[i])) {
            texture->wrap = i;
            return true;
        }
    }
    *flip |= g_str_equal(word, "flip");
    return g_str_equal(word, "flip") || role_take_option(texture, word);
}

// Options are taken from the end, so that the path may hold spaces. Returns what is left.
static const char *take_options(Arena *arena, Texture *texture, const char *text, bool *flip) {
    char *source = g_strstrip(arena_format(arena, "%s", text));
    while (*source) {
        char *word = strrchr(source, ' ') ? strrchr(source, ' ') + 1 : source;
        if (!take_option(texture, word, flip))
            break;
        *word = '\0';
        g_strchomp(source);
    }
    return source;
}

// scrim downloads nothing, but finds an image that was saved beside the shader under its own name.
static const char *find_saved(Arena *arena, const char *address, const TextFile *beside) {
    const char *name = text_find(arena, address, "(?i)/([\\w.-]+\\.(jpe?g|png|webp|gif))$", 1);
    const char *path = name && beside ? source_beside(arena, beside, name) : nullptr;
    return path && source_exists(path) ? path : address;
}

static const char *find_source(Arena *arena, const char *source, const TextFile *beside) {
    if (is_address(source))
        return find_saved(arena, source, beside);
    if (stock_exists(source) || text_has(source, "^(self|picture|\\(.*\\))$"))
        return source;
    return source_file_or_effect(arena, source,
                                 beside ? source_beside(arena, beside, source) : source);
}

void texture_parse(Program *program, Node *node, const char *text, const TextFile *beside) {
    Texture *texture = node->texture;
    bool flip = false, held_shader = texture_holds_shader(texture);
    const char *source = take_options(program->arena, &(Texture){}, text, &flip);
    if (*source)
        texture->source = find_source(program->arena, source, beside);
    if (texture_holds_shader(texture) && !held_shader)
        *texture = (Texture){.filter = FILTER_LINEAR,
                             .wrap = WRAP_CLAMP,
                             .bottom_up = program->origin == ORIGIN_BOTTOM_LEFT,
                             .source = texture->source,
                             .kind = texture->kind};
    take_options(program->arena, texture, text, &flip);
    if (flip)
        texture->bottom_up = program->origin == ORIGIN_TOP_LEFT;
}

// The stock image that shows until the user gives one.
static const char *stand_in(const Node *node, Log *log) {
    const char *source = node->texture->source, *name = node->name;
    bool is_cube = node->texture->kind == TEXTURE_CUBE;
    g_autofree char *missing = source ? g_strconcat(" in place of ", source, nullptr) : nullptr;
    log_note(log, node->where, "%s shows built-in %s%s; give it an image with --set %s=FILE", name,
             is_cube ? "daylight" : "noise", missing ? missing : "", name);
    return is_cube ? "daylight" : "noise";
}

static void load_stock(Arena *arena, const Node *node, Log *log) {
    Texture *texture = node->texture;
    texture->image = stock_image(arena, texture->source, texture->bottom_up);
    if (texture->kind == TEXTURE_CUBE)
        texture->image = cube_of_image(arena, texture->image);
    const char *input = stock_idle_input(texture->source);
    if (input)
        log_note(log, node->where, "%s is %s, which reads as idle", node->name, input);
}

static bool load(Arena *arena, const Node *node, Search *search, Log *log) {
    Texture *texture = node->texture;
    if (texture->role != ROLE_IMAGE) {
        source_note(search, texture->source);
        return role_load(arena, texture, log);
    }
    if (!texture->source || is_address(texture->source))
        texture->source = stand_in(node, log);
    if (stock_exists(texture->source)) {
        load_stock(arena, node, log);
        return true;
    }
    if (texture->kind == TEXTURE_CUBE && strstr(texture->source, "{}"))
        return cube_load(arena, texture->source, search, &texture->image, log);
    if (!source_exists(source_note(search, texture->source)))
        return log_error(log, node->where,
                         "cannot read %s: there is no such file or built-in effect",
                         texture->source);
    return texture->kind == TEXTURE_CUBE
               ? cube_load(arena, texture->source, search, &texture->image, log)
               : image_load(arena, texture->source, LIMIT_TEXTURE_SIDE, &texture->image, log);
}

// Look-ups in these are arithmetic on a flat texture, which must lie as they expect.
static bool lay_flat(const Node *node, Log *log) {
    Texture *texture = node->texture;
    texture->bottom_up = false;
    if (texture->kind == TEXTURE_CUBE)
        return true;
    texture->filter = FILTER_LINEAR;
    texture->wrap = WRAP_REPEAT;
    return (texture->source && g_str_has_suffix(texture->source, "noise")) ||
           log_error(log, node->where,
                     "scrim has no 3D textures but built-in noise: give %s the comment // = noise",
                     node->name);
}

bool textures_load(Program *program, NodeList *loaded, Search *search, Log *log) {
    EACH (each, program->textures) {
        Node *node = *each;
        Texture *texture = node->texture;
        if (texture_holds_shader(texture)) {
            if (texture->bottom_up != (program->origin == ORIGIN_BOTTOM_LEFT))
                return log_error(log, node->where, "%s is a pass, which cannot flip", node->name);
            continue;
        }
        if (texture->kind != TEXTURE_FLAT && !lay_flat(node, log))
            return false;
        const Node *same = ir_find_named(loaded, node->name);
        if (same) {
            texture->source = same->texture->source;
            texture->image = same->texture->image;
            texture->texels = same->texture->texels;
            texture->stand_in = same->texture->stand_in;
        } else if (load(program->arena, node, search, log)) {
            PUSH(program->arena, *loaded, node);
        } else {
            return false;
        }
    }
    return true;
}
