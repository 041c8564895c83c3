// The catalogue as a site: a page of cards, and a studio for each effect under effects/NAME/.
#pragma once

#include "serve/reply.h"

typedef struct Showcase Showcase;

// The arena frees it.
Showcase *showcase_new(Arena *arena);

// Any thread may call this. `path` has no leading slash.
Reply showcase_reply(const Showcase *showcase, const char *path, const Request *request);
