#include "host/native/vips.h"

#include <string.h>

static void *start(void *) {
    void *library = dlopen(LIBRARY_FILE("vips", "42"), RTLD_LAZY);
    if (!library || LIBRARY_FUNCTION(library, vips_init)("scrim") != 0)
        return nullptr;
    // The cache goes by file name, and so would hide a file that has changed.
    LIBRARY_FUNCTION(library, vips_cache_set_max)(0);
    return library;
}

void *libvips_handle() {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, start, nullptr);
}

Failure libvips_load() {
    return libvips_handle() ? nullptr : "images need libvips, which cannot be loaded";
}

void *libvips_own(Arena *arena, void *object) {
    return arena_own(arena, object, LIBRARY_FUNCTION(libvips_handle(), g_object_unref));
}

VipsImage **libvips_stage(Arena *arena) {
    return (VipsImage **)VIPS(object_local_array)(libvips_own(arena, VIPS(image_new)()), 1);
}

Failure libvips_failure(Arena *arena) {
    g_autofree char *errors = VIPS(error_buffer_copy)();
    return arena_string(arena, errors, strcspn(errors, "\n"));
}
