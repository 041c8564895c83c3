#include "gallery/order.h"

#include <stdlib.h>
#include <string.h>

#include "gallery/names.h"

static int compare_photos(const void *first, const void *second) {
    const Photo *a = first, *b = second;
    int order = strcmp(a->order, b->order);
    return order ? order : strcmp(a->path, b->path);
}

static int compare_reversed(const void *first, const void *second) {
    return compare_photos(second, first);
}

// Those with no caption come last.
static const char *key(Arena *arena, const Photo *photo, ScrimGalleryOrder order) {
    if (order == SCRIM_ORDER_CAPTIONS)
        return arena_format(arena, "%010d", photo->caption_line ? photo->caption_line : G_MAXINT);
    return order == SCRIM_ORDER_DATE ? photo->taken : "";
}

void order_photos(Arena *arena, Photos photos, ScrimGalleryOrder order, bool is_reversed) {
    EACH (photo, photos)
        photo->order =
            arena_format(arena, "%s%s", key(arena, photo, order), name_order(arena, photo->name));
    if (photos.count)
        qsort(photos.items, photos.count, sizeof(Photo),
              is_reversed ? compare_reversed : compare_photos);
}
