// The gallery's photos, from the JavaScript host.
#include "host/photo.h"

#include "host/wasm/bridge.h"

Failure host_inspect_photo(Arena *arena, const char *path, PhotoHeader *header) {
    json_t *found = nullptr;
    Failure failure = js_call(arena, "inspectPhoto", json_pack("[o]", js_text(path)), &found);
    *header = (PhotoHeader){
        .size = {(int)js_integer(found, "width"), (int)js_integer(found, "height")},
        .is_animated = json_is_true(json_object_get(found, "isAnimated")),
        .memory = MIN(js_integer(found, "memory"), INT32_MAX),
        .exif = js_take_bytes(arena, json_object_get(found, "exif")),
        .xmp = js_take_bytes(arena, json_object_get(found, "xmp")),
        .iptc = js_take_bytes(arena, json_object_get(found, "iptc")),
    };
    return failure;
}

Failure host_convert_photo(Arena *arena, const char *path, const Size *sizes, int count,
                           Bytes *images) {
    json_t *wanted = json_array(), *made = nullptr;
    for (const Size *size = sizes; size < sizes + count; size++)
        json_array_append_new(
            wanted, json_pack("{s:i, s:i}", "width", size->width, "height", size->height));
    Failure failure =
        js_call(arena, "convertPhoto", json_pack("[o, o]", js_text(path), wanted), &made);
    for (int i = 0; i < count; i++)
        images[i] = js_take_bytes(arena, json_array_get(made, i));
    return failure;
}
