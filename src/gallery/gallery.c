// The steps from a folder of photos to a gallery, in a folder of its own or in a Hugo site.
#include "scrim/gallery.h"

#include "base/assets.h"
#include "base/file.h"
#include "gallery/captions.h"
#include "gallery/images.h"
#include "gallery/names.h"
#include "gallery/page.h"
#include "gallery/scan.h"
#include "output/template.h"
#include "page/hugo.h"

typedef struct {
    Arena *arena;
    ScrimGalleryOptions options; // with the defaults filled in
    HugoSite hugo;
    const char *sources[2];
    const char *script_folder, *images_folder;
} Gallery;

static const char *folder_name(Arena *arena, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, nullptr);
    return arena_take(arena, g_utf8_make_valid(name_base(whole), -1));
}

static void place_in_folder(Gallery *gallery, const char *photos) {
    Arena *arena = gallery->arena;
    ScrimGalleryOptions *options = &gallery->options;
    if (!options->folder)
        options->folder = "gallery";
    if (!options->title)
        options->title = name_title(arena, folder_name(arena, photos));
    if (!options->url)
        options->url = escape_url(arena, folder_name(arena, options->folder));
    gallery->script_folder = options->folder;
    gallery->images_folder =
        arena_take(arena, g_build_filename(options->folder, IMAGES_FOLDER, nullptr));
}

// A site's galleries share one script, in a folder whose name no effect can have.
static bool place_in_site(Gallery *gallery, const char *photos, Log *log) {
    Arena *arena = gallery->arena;
    ScrimGalleryOptions *options = &gallery->options;
    if (!hugo_open(arena, options->hugo_site, &gallery->hugo, log))
        return false;
    if (!options->name)
        options->name = name_slug(arena, folder_name(arena, photos));
    if (!g_regex_match_simple("^[a-z0-9-]+\\z", options->name, G_REGEX_RAW, 0))
        return log_error(log, NOWHERE,
                         "give the gallery a --name of lower-case letters, digits and hyphens");
    gallery->script_folder = arena_format(arena, "%s/%s/scrim/galleries", options->hugo_site,
                                          gallery->hugo.static_folder);
    gallery->images_folder =
        arena_format(arena, "%s/%s/" IMAGES_FOLDER, gallery->script_folder, options->name);
    return true;
}

static Claim claim(const Gallery *gallery, const char *folder, const char *name) {
    return (Claim){.folder = folder, .sources = gallery->sources, .name = name};
}

static bool write_script(const Gallery *gallery, Log *log) {
    Output output = {.arena = gallery->arena};
    output_add_text(&output, "gallery.js", page_script(gallery->arena));
    output_add_text(&output, "gallery.css", page_stylesheet(gallery->arena));
    return output_write(&output, claim(gallery, gallery->script_folder, "script"), log);
}

static bool write_pages(const Gallery *gallery, Photos photos, Log *log) {
    Arena *arena = gallery->arena;
    const ScrimGalleryOptions *options = &gallery->options;
    Output output = {.arena = arena};
    output_add_text(&output, IMAGES_FOLDER "/disk.js", asset_text("web/gallery/page/disk.js"));
    output_add_text(&output, "index.html", page_index(arena, photos, options->title))->is_optional =
        true;
    output_add_text(&output, "embed.html", page_embed(arena, photos, options->url));
    return output_write(&output, claim(gallery, options->folder, "pages"), log);
}

static bool write_shortcode(const Gallery *gallery, Photos photos, Log *log) {
    Arena *arena = gallery->arena;
    const char *shortcodes = gallery->hugo.shortcodes_folder;
    const char *partials = arena_format(arena, "%s/partials/scrim-galleries",
                                        arena_take(arena, g_path_get_dirname(shortcodes)));
    Output output = {.arena = arena};
    output_add_text(&output, arena_format(arena, "%s/scrim-gallery.html", shortcodes),
                    TEMPLATE(arena, "web/gallery/hugo/shortcode.html",
                             {"partials", escape_json(arena, json_string(partials))}));
    output_add_text(&output, arena_format(arena, "%s/%s.html", partials, gallery->options.name),
                    TEMPLATE(arena, "web/gallery/hugo/partial.html",
                             {"cards", page_cards(arena, photos, "{{ . }}")}));
    return output_write(&output, claim(gallery, gallery->hugo.root, gallery->options.name), log);
}

static void report(const Gallery *gallery, Tally tally, Log *log) {
    const ScrimGalleryOptions *options = &gallery->options;
    int count = tally.made + tally.kept;
    GString *summary = arena_text(gallery->arena);
    g_string_printf(summary, "%d photo%s", count, count == 1 ? "" : "s");
    if (tally.kept)
        g_string_append_printf(summary, " (%d unchanged)", tally.kept);
    if (options->hugo_site)
        log_note(log, NOWHERE,
                 "Installed %s in %s. In any page, write:\n  {{< scrim-gallery \"%s\" >}}",
                 summary->str, options->hugo_site, options->name);
    else
        log_note(log, NOWHERE, "Wrote %s to %s. Open index.html, or paste embed.html into a page.",
                 summary->str, options->folder);
}

static CaptionsResult read_captions(Arena *arena, const char *path, Photos photos, Log *log) {
    if (!path)
        return CAPTIONS_APPLIED;
    const TextFile *file = file_read_text(arena, path, NOWHERE, log);
    return file ? captions_apply(arena, file, photos, log) : CAPTIONS_UNREADABLE;
}

// Old images go last, once no page refers to them.
bool scrim_gallery(const char *photos, const ScrimGalleryOptions *options, ScrimLog *log) {
    g_autoptr(Arena) arena = arena_new();
    Gallery gallery = {.arena = arena, .options = options ? *options : (ScrimGalleryOptions){}};
    gallery.sources[0] = photos;
    bool is_hugo = gallery.options.hugo_site;
    if (!is_hugo)
        place_in_folder(&gallery, photos);
    else if (!place_in_site(&gallery, photos, log))
        return false;

    Scan scan = {.captions = gallery.options.captions};
    if (!scan_folder(arena, photos, gallery.script_folder, &scan, log))
        return false;
    CaptionsResult captions = read_captions(arena, scan.captions, scan.photos, log);
    if (captions == CAPTIONS_UNREADABLE || !write_script(&gallery, log))
        return false;

    Tally tally = {};
    Ledger *ledger = ledger_open(arena, gallery.images_folder, !is_hugo, log);
    if (!ledger || !images_update(&scan.photos, ledger, &tally, log) || !scan.photos.count ||
        !(is_hugo ? write_shortcode : write_pages)(&gallery, scan.photos, log) ||
        !ledger_prune(ledger, scan.photos, log))
        return false;
    report(&gallery, tally, log);
    return captions == CAPTIONS_APPLIED && !tally.damaged;
}
