#include "gallery/page.h"

#include "base/assets.h"
#include "gallery/names.h"
#include "output/template.h"

#define WEB "web/gallery/"

const char *page_script(Arena *arena) {
    return TEMPLATE(arena, WEB "script.js.in", {"bundle", asset_text("compact/gallery.js")});
}

const char *page_stylesheet(Arena *arena) {
    static const char *const SHEETS[] = {"style/row",      "style/rail",  "style/controls",
                                         "style/lightbox", "style/print", "page/index"};
    GString *text = arena_text(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(SHEETS); i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : "",
                               asset_text(arena_format(arena, WEB "%s.css", SHEETS[i])));
    return text->str;
}

const char *page_disk_script(Arena *arena, Names removed) {
    GString *hashes = arena_text(arena);
    EACH (hash, removed)
        g_string_append_printf(hashes, "%s%s", hashes->len ? " " : "", *hash);
    return TEMPLATE(arena, WEB "page/disk.js", {"removed", hashes->str});
}

const char *page_text(Arena *arena, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    GString *escaped = g_string_append(arena_text(arena), markup);
    g_string_replace(escaped, "{", "&#123;", 0);
    return escaped->str;
}

static const char *file_url(Arena *arena, const char *base, const char *file) {
    return arena_format(arena, "%s" IMAGES_FOLDER "/%s", base, file);
}

static const char *card(Arena *arena, const Photo *photo, const char *address, const char *base) {
    constexpr int CARD_HEIGHT_VH = 45; // between the default gallery's and index.html's
    constexpr int PANORAMA_SHAPE = 5;
    const Rendition *rendition = &photo->rendition;
    Size sizes[MOST_SIZES];
    const char *urls[MOST_SIZES] = {};
    int count = rendition_sizes(rendition, sizes);
    GString *srcset = arena_text(arena);
    for (int i = count - 1; i >= 0; i--) {
        urls[i] = file_url(arena, base, rendition_image(arena, rendition, sizes[i]));
        g_string_append_printf(srcset, "%s %dw%s", urls[i], sizes[i].width, i ? ", " : "");
    }

    // The caption names the link, so the image repeats it only if there is none.
    const char *alt = photo->alt ? photo->alt : *photo->title ? "" : photo->name;
    const char *whole =
        photo->is_video ? file_url(arena, base, rendition_file(arena, rendition, ".mp4")) : urls[0];
    Size largest = sizes[0];
    bool is_panorama = largest.width > PANORAMA_SHAPE * largest.height;
    int width_vh = MAX(1, CARD_HEIGHT_VH * largest.width / largest.height);
    return TEMPLATE(arena, photo->is_video ? WEB "page/video-card.html" : WEB "page/card.html",
                    {"address", page_text(arena, address)},
                    {"link", photo->link ? page_text(arena, photo->link) : whole},
                    {"src", urls[rendition_middle(count)]}, {"srcset", srcset->str},
                    {"clip", file_url(arena, base, rendition_file(arena, rendition, "-clip.mp4"))},
                    {"sizes", is_panorama ? arena_format(arena, "%dvh", width_vh / 3)
                                          : arena_format(arena, "min(%dvh, 80vw)", width_vh)},
                    {"panorama", is_panorama ? " data-panorama" : ""},
                    {"width", arena_format(arena, "%d", largest.width)},
                    {"height", arena_format(arena, "%d", largest.height)},
                    {"alt", page_text(arena, g_str_equal(alt, photo->title) ? "" : alt)},
                    {"title", page_text(arena, photo->title)});
}

// Photos of one name are told apart as "name", "name.2" and so on. No name has a full stop.
static const char *unique_address(Arena *arena, GHashTable *uses, const Photo *photo) {
    char *address = name_address(arena, photo->name);
    int use = GPOINTER_TO_INT(g_hash_table_lookup(uses, address)) + 1;
    g_hash_table_insert(uses, address, GINT_TO_POINTER(use));
    return use > 1 ? arena_format(arena, "%s.%d", address, use) : address;
}

const char *page_cards(Arena *arena, Photos photos, const char *base) {
    GString *cards = arena_text(arena);
    GHashTable *uses = arena_string_table(arena);
    EACH (photo, photos) {
        g_autoptr(Arena) scratch = arena_new();
        g_string_append(cards, card(scratch, photo, unique_address(arena, uses, photo), base));
    }
    return g_strchomp(TEMPLATE(arena, WEB "page/cards.html", {"cards", cards->str}));
}

static const char *attributes(Arena *arena, Attributes settings) {
    GString *text = arena_text(arena);
    EACH (setting, settings)
        g_string_append_printf(text, " %s=\"%s\"", setting->name, page_text(arena, setting->value));
    return text->str;
}

const char *page_index(Arena *arena, Photos photos, Attributes settings, const char *title) {
    return TEMPLATE(arena, WEB "page/index.html", {"title", title},
                    {"settings", attributes(arena, settings)},
                    {"cards", page_cards(arena, photos, "")});
}

const char *page_embed(Arena *arena, Photos photos, Attributes settings, const char *url) {
    // A space would end the URL in `srcset`.
    g_autofree char *escaped = g_uri_escape_string(url, ":/%@", false);
    const char *base =
        arena_format(arena, "%s%s", escaped, !*url || g_str_has_suffix(url, "/") ? "" : "/");
    return TEMPLATE(arena, WEB "page/embed.html", {"base", base},
                    {"settings", attributes(arena, settings)},
                    {"cards", page_cards(arena, photos, base)});
}

const char *page_hugo_settings(Arena *arena, Attributes settings) {
    GString *pairs = arena_text(arena);
    EACH (setting, settings)
        g_string_append_printf(pairs, " \"%s\" %s", setting->name,
                               escape_json(arena, json_string(setting->value)));
    return TEMPLATE(arena, WEB "hugo/settings.html", {"pairs", pairs->str});
}
