#include "serve/showcase.h"

#include <string.h>

#include "base/list.h"
#include "output/template.h"
#include "scrim/catalogue.h"
#include "serve/studio.h"

typedef struct {
    const char *folder;
    Studio *studio;
} Room;

struct Showcase {
    const char *page;
    LIST(Room) rooms;
};

Showcase *showcase_new(Arena *arena) {
    Showcase *showcase = NEW(arena, Showcase);
    ScrimCatalogue *catalogue = scrim_catalogue_new();
    GString *cards = arena_text(arena);
    const ScrimEffect *effect = nullptr;
    for (size_t i = 0; (effect = scrim_catalogue_effect(catalogue, i)); i++) {
        g_string_append(cards, TEMPLATE(arena, "web/studio/card.html", {"name", effect->name},
                                        {"description", effect->description}));
        PUSH(arena, showcase->rooms,
             (Room){arena_format(arena, "effects/%s/", effect->name),
                    studio_new(arena, effect->name, effect->source, &(ScrimShaderOptions){})});
    }
    scrim_catalogue_free(catalogue);
    showcase->page =
        TEMPLATE(arena, "web/studio/catalogue.html", {"cards", cards->str}, {"gallery", ""});
    return showcase;
}

Reply showcase_reply(const Showcase *showcase, const char *path, const Request *request) {
    if (!*path || g_str_equal(path, "index.html"))
        return reply_text("index.html", showcase->page);
    EACH (room, showcase->rooms) {
        if (g_str_has_prefix(path, room->folder))
            return studio_reply(room->studio, path + strlen(room->folder), request);
    }
    return reply_not_found();
}
