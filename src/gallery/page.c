#include "gallery/page.h"

#include "base/assets.h"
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

// Text for an element or a quoted attribute, which Hugo's templates leave alone too.
static const char *inert(Arena *arena, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    GString *escaped = g_string_append(arena_text(arena), markup);
    g_string_replace(escaped, "{", "&#123;", 0);
    return escaped->str;
}

static const char *image_url(Arena *arena, const char *base, const Photo *photo, Size size) {
    return arena_format(arena, "%s" IMAGES_FOLDER "/%s", base,
                        rendition_image(arena, &photo->rendition, size));
}

static const char *card(Arena *arena, const Photo *photo, const char *base) {
    constexpr int CARD_HEIGHT_VH = 45; // between the default gallery's and index.html's
    Size sizes[MOST_SIZES];
    int count = rendition_sizes(&photo->rendition, sizes);
    GString *srcset = arena_text(arena);
    for (int i = count - 1; i >= 0; i--)
        g_string_append_printf(srcset, "%s %dw%s", image_url(arena, base, photo, sizes[i]),
                               sizes[i].width, i ? ", " : "");

    // The caption names the link, so the image repeats it only if there is none.
    const char *alt = photo->alt ? photo->alt : *photo->title ? "" : photo->name;
    Size largest = sizes[0];
    return TEMPLATE(
        arena, WEB "page/card.html",
        {"link", photo->link ? inert(arena, photo->link) : image_url(arena, base, photo, largest)},
        {"src", image_url(arena, base, photo, sizes[MAX(count - 2, 0)])}, {"srcset", srcset->str},
        {"sizes",
         arena_format(arena, "%dvh", MAX(1, CARD_HEIGHT_VH * largest.width / largest.height))},
        {"width", arena_format(arena, "%d", largest.width)},
        {"height", arena_format(arena, "%d", largest.height)},
        {"alt", inert(arena, g_str_equal(alt, photo->title) ? "" : alt)},
        {"title", inert(arena, photo->title)});
}

const char *page_cards(Arena *arena, Photos photos, const char *base) {
    GString *cards = arena_text(arena);
    EACH (photo, photos) {
        g_autoptr(Arena) scratch = arena_new();
        g_string_append(cards, card(scratch, photo, base));
    }
    return g_strchomp(TEMPLATE(arena, WEB "page/cards.html", {"cards", cards->str}));
}

const char *page_index(Arena *arena, Photos photos, const char *title) {
    return TEMPLATE(arena, WEB "page/index.html", {"title", title},
                    {"cards", page_cards(arena, photos, "")});
}

const char *page_embed(Arena *arena, Photos photos, const char *url) {
    // A space would end the URL in `srcset`.
    g_autofree char *escaped = g_uri_escape_string(url, ":/%@", false);
    const char *base =
        arena_format(arena, "%s%s", escaped, !*url || g_str_has_suffix(url, "/") ? "" : "/");
    return TEMPLATE(arena, WEB "page/embed.html", {"base", base},
                    {"cards", page_cards(arena, photos, base)});
}
