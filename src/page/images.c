#include "page/images.h"

#include "output/template.h"

// Up to this, a texture may well be data rather than a picture.
constexpr int LOSSLESS_PIXELS = 512 * 512;

static Encoding choose_encoding(const Texture *texture) {
    Image image = texture->image;
    size_t pixels = (size_t)image.width * image.height;
    bool is_lossless = pixels <= LOSSLESS_PIXELS;
    for (size_t i = 0; i < pixels && !is_lossless; i++)
        is_lossless = image.rgba[i * 4 + 3] < 255;
    if (is_lossless)
        return (Encoding){.format = IMAGE_PNG};
    // WebP halves the resolution of colour, which a JPEG has mostly lost already.
    bool was_jpeg =
        g_regex_match_simple("\\.jpe?g\\z", texture->source, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return was_jpeg ? (Encoding){IMAGE_WEBP, .quality = 90} : (Encoding){IMAGE_JPEG, .quality = 95};
}

static const char *add_file(const Effect *effect, const Texture *texture, Output *output,
                            Log *log) {
    static const char *const TYPES[] = {
        [IMAGE_PNG] = "png", [IMAGE_JPEG] = "jpeg", [IMAGE_WEBP] = "webp"};
    Arena *arena = effect->arena;
    Encoding encoding = choose_encoding(texture);
    GBytes *file = image_encode(arena, texture->image, encoding, log);
    if (!file)
        return nullptr;
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    const char *type = TYPES[encoding.format];
    const char *path = arena_format(arena, "%s.%d.%s", effect->name, effect->images.count, type);
    output_add(output, path, bytes, size);
    output_add_text(output, arena_format(arena, "%s.js", path),
                    TEMPLATE(arena, "web/runtime/templates/image.js.in", {"type", type},
                             {"base64", arena_take(arena, g_base64_encode(bytes, size))}));
    return path;
}

bool images_add(Effect *effect, Output *output, Log *log) {
    NodeList textures = graph_images(effect->arena, effect->page.graph);
    EACH (node, textures) {
        const Texture *texture = (*node)->texture;
        const char *path =
            texture->role == ROLE_IMAGE ? add_file(effect, texture, output, log) : nullptr;
        if (texture->role == ROLE_IMAGE && !path)
            return false;
        PUSH(effect->arena, effect->images, (EffectImage){*node, path});
    }
    return true;
}
