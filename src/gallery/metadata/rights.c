// The one thing that a photo's images keep of its metadata: whose it is.
#include <string.h>

#include "gallery/metadata/metadata.h"
#include "output/template.h"

const char *rights_packet(Arena *arena, const Metadata *metadata) {
    const char *creator = metadata->fields[FIELD_CREATOR];
    const char *copyright = metadata->fields[FIELD_COPYRIGHT];
    if (!creator && !copyright)
        return nullptr;
    return TEMPLATE(arena, "web/gallery/page/rights.xmp", {"creator", creator ? creator : ""},
                    {"copyright", copyright ? copyright : ""});
}

bool is_webp(Bytes image) {
    return image.size && *image.data == 'R';
}

// A segment after the start of the image, and after JFIF's, which must come first.
static void embed_in_jpeg(GString *file, const char *packet) {
    static const char NAMESPACE[] = "http://ns.adobe.com/xap/1.0/";
    const uint8_t *first = (const uint8_t *)file->str + 2;
    gssize at = first[1] == 0xe0 ? 4 + (first[2] << 8 | first[3]) : 2;
    size_t size = 2 + sizeof NAMESPACE + strlen(packet);
    g_string_insert(file, at, packet);
    g_string_insert_len(file, at, NAMESPACE, sizeof NAMESPACE);
    g_string_insert_len(file, at, (char *)(uint8_t[]){0xff, 0xe1, size >> 8, size & 0xff}, 4);
}

// A last chunk, which the first one announces. Chunks have even sizes.
static void embed_in_webp(GString *file, const char *packet) {
    constexpr int FLAGS_AT = 20;
    constexpr int HAS_XMP = 4;
    uint32_t size = GUINT32_TO_LE((uint32_t)strlen(packet));
    g_string_append(file, "XMP ");
    g_string_append_len(file, (char *)&size, sizeof size);
    g_string_append_len(file, packet, (gssize)(strlen(packet) + strlen(packet) % 2));
    size = GUINT32_TO_LE((uint32_t)file->len - 8);
    memcpy(file->str + 4, &size, sizeof size);
    file->str[FLAGS_AT] |= HAS_XMP;
}

Bytes rights_embed(Arena *arena, Bytes image, const char *packet) {
    GString *file = g_string_append_len(arena_text(arena), image.data, (gssize)image.size);
    (is_webp(image) ? embed_in_webp : embed_in_jpeg)(file, packet);
    return (Bytes){file->str, file->len};
}
