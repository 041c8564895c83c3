// libvips, with the GObject library that it brings.
#pragma once

#include <vips/vips.h>

#include "host/host.h"
#include "host/native/library.h"

// Loads it, once. The rest may be used only after this has succeeded.
Failure libvips_load();

// VIPS(copy)(in, &out, nullptr) calls vips_copy.
#define VIPS(name) LIBRARY_FUNCTION(libvips_handle(), vips_##name)
void *libvips_handle();

// Returns the image or source, which the arena will release.
void *libvips_own(Arena *arena, void *object);

// A place for a pipeline's next image, which the arena will release.
VipsImage **libvips_stage(Arena *arena);

// The first line of the pending errors, which all threads share. It clears them.
Failure libvips_failure(Arena *arena);
