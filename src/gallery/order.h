// The order of the cards.
#pragma once

#include "gallery/photo.h"
#include "scrim/gallery.h"

// Photos that the order cannot tell apart go by name.
void order_photos(Arena *arena, Photos photos, ScrimGalleryOrder order, bool is_reversed);
