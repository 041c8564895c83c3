#include "page/sample.h"

#include "compile/stand_in.h"
#include "output/template.h"

#define SAMPLE(arena, file, ...) \
    g_strchomp(TEMPLATE(arena, "web/runtime/templates/samples/" file ".html", __VA_ARGS__))

const char *sample_to_paste(Arena *arena, const ScrimShader *shader) {
    const char *mark = find_stand_in(shader->graph, ROLE_SHAPE) ? " data-shape" : "";
    const char *headline = SAMPLE(arena, "headline", {"mark", mark});
    if (!find_stand_in(shader->graph, ROLE_PICTURE))
        return headline;
    return arena_format(arena, "%s%s", SAMPLE(arena, "picture", {"src", "your-photo.jpg"}),
                        headline);
}

// A page that is opened from disk may read an image only if it is in the page itself.
static const char *data_url(Arena *arena, const Texture *texture, Log *log) {
    GBytes *file = stand_in_file(arena, texture, log);
    if (!file)
        return nullptr;
    g_autofree char *text =
        g_base64_encode(g_bytes_get_data(file, nullptr), g_bytes_get_size(file));
    return arena_format(arena, "data:image/webp;base64,%s", text);
}

const char *sample_children(Arena *arena, const ScrimShader *shader, const char *name, Log *log) {
    const Texture *picture = find_stand_in(shader->graph, ROLE_PICTURE);
    const Texture *shape = find_stand_in(shader->graph, ROLE_SHAPE);
    const char *photo = picture ? data_url(arena, picture, log) : "";
    const char *logo = shape && shape->source ? data_url(arena, shape, log) : "";
    if (!photo || !logo)
        return nullptr;
    return arena_format(arena, "%s%s", picture ? SAMPLE(arena, "picture", {"src", photo}) : "",
                        *logo   ? SAMPLE(arena, "logo", {"src", logo})
                        : shape ? SAMPLE(arena, "word", {"name", name})
                                : "");
}
