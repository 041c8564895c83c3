#include "serve/showcase.h"

#include <string.h>

#include "base/assets.h"
#include "base/list.h"
#include "compile/stand_in.h"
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

static const char *card(Arena *arena, const ScrimEffect *effect) {
    bool takes_picture = g_str_equal(effect->kind, "picture");
    return TEMPLATE(arena, "web/studio/card.html", {"name", effect->name},
                    {"description", effect->description},
                    {"presets", arena_take(arena, g_strjoinv(", ", (char **)effect->presets))},
                    {"picture", takes_picture ? asset_text("web/studio/card-picture.html") : ""});
}

static Slot cards_of(Arena *arena, const ScrimCatalogue *catalogue, const char *kind) {
    GString *cards = arena_text(arena);
    const ScrimEffect *effect = nullptr;
    for (size_t i = 0; (effect = scrim_catalogue_effect(catalogue, i)); i++) {
        if (g_str_equal(effect->kind, kind))
            g_string_append(cards, card(arena, effect));
    }
    return (Slot){kind, cards->str};
}

Showcase *showcase_new(Arena *arena) {
    Showcase *showcase = NEW(arena, Showcase);
    ScrimCatalogue *catalogue = scrim_catalogue_new();
    const ScrimEffect *effect = nullptr;
    for (size_t i = 0; (effect = scrim_catalogue_effect(catalogue, i)); i++) {
        PUSH(arena, showcase->rooms,
             (Room){arena_format(arena, "effects/%s/", effect->name),
                    studio_new(arena, effect->name, effect->source, &(ScrimShaderOptions){})});
    }
    showcase->page =
        TEMPLATE(arena, "web/studio/catalogue.html", cards_of(arena, catalogue, "background"),
                 cards_of(arena, catalogue, "simulation"), cards_of(arena, catalogue, "picture"),
                 cards_of(arena, catalogue, "shape"), {"gallery", ""});
    scrim_catalogue_free(catalogue);
    return showcase;
}

static Reply reply_lake(const char *path, Arena *arena) {
    g_autoptr(Log) log = scrim_log_new();
    GBytes *file = stand_in_file(arena, &(Texture){.role = ROLE_PICTURE}, log);
    return file ? reply_bytes(path, g_bytes_get_data(file, nullptr), g_bytes_get_size(file))
                : reply_not_found();
}

Reply showcase_reply(const Showcase *showcase, const char *path, const Request *request) {
    if (!*path || g_str_equal(path, "index.html"))
        return reply_text("index.html", showcase->page);
    if (g_str_equal(path, "lake.webp"))
        return reply_lake(path, request->arena);
    EACH (room, showcase->rooms) {
        if (g_str_has_prefix(path, room->folder))
            return studio_reply(room->studio, path + strlen(room->folder), request);
    }
    return reply_not_found();
}
