#include "read/role.h"

#include "base/limits.h"

bool role_take_option(Texture *texture, const char *word) {
    bool is_optional = g_str_equal(word, "optional"), hides = g_str_equal(word, "hide");
    texture->is_optional |= is_optional;
    texture->hides_child |= hides;
    return is_optional || hides;
}

void role_assign(Node *node) {
    Texture *texture = node->texture;
    if (texture->source)
        return;
    if (g_str_equal(node->name, "picture")) {
        texture->role = ROLE_PICTURE;
        texture->wrap = WRAP_CLAMP;
    } else if (g_str_equal(node->name, "shape")) {
        texture->role = ROLE_SHAPE;
        texture->wrap = WRAP_CLAMP;
        texture->filter = FILTER_LINEAR;
    }
}

static bool is_partly_clear(Image image) {
    bool has_solid = false, has_clear = false;
    for (size_t i = 3; i < image_bytes(image); i += 4)
        *(image.rgba[i] >= 128 ? &has_solid : &has_clear) = true;
    return has_solid && has_clear;
}

bool role_load(Arena *arena, Texture *texture, Log *log) {
    static const float FAR[4] = {NO_SHAPE_DISTANCE, 0, 0, 1};
    texture->image = image_new(arena, 1, 1);
    texture->texels = texture->role == ROLE_SHAPE ? FAR : nullptr;
    if (!texture->source)
        return true;
    if (!image_load(arena, texture->source, LIMIT_TEXTURE_SIDE, &texture->stand_in, log))
        return false;
    return texture->role != ROLE_SHAPE || is_partly_clear(texture->stand_in) ||
           log_error(log, IN_FILE(texture->source),
                     "a shape is the solid part of an image with a transparent ground, such as a "
                     "logo in PNG or SVG; this one has no such edge");
}
