// The steps from a folder of photos to a gallery, in a folder of its own or in a Hugo site.
#include "scrim/gallery.h"

#include "base/file.h"
#include "base/path.h"
#include "gallery/captions.h"
#include "gallery/headers.h"
#include "gallery/images.h"
#include "gallery/legacy.h"
#include "gallery/names.h"
#include "gallery/order.h"
#include "gallery/page.h"
#include "gallery/scan.h"
#include "output/template.h"
#include "page/hugo.h"

typedef struct {
    Arena *arena;
    ScrimGalleryOptions options; // with the defaults filled in
    HugoSite hugo;
    const char *script_folder; // from the ledger's root
    Ledger ledger;
} Gallery;

static const char *folder_name(Arena *arena, const char *path) {
    return arena_take(arena, g_utf8_make_valid(name_base(host_absolute_path(arena, path)), -1));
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
    gallery->script_folder = "";
    gallery->ledger = (Ledger){
        .arena = arena, .root = options->folder, .folder = IMAGES_FOLDER, .is_standalone = true};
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
    gallery->script_folder = path_join(arena, gallery->hugo.static_folder, "scrim/galleries");
    const char *images =
        arena_format(arena, "%s/%s/" IMAGES_FOLDER, gallery->script_folder, options->name);
    gallery->ledger = (Ledger){.arena = arena, .root = gallery->hugo.root, .folder = images};
    return true;
}

static void add_pages(const Gallery *gallery, Photos photos, Output *output) {
    Arena *arena = gallery->arena;
    const ScrimGalleryOptions *options = &gallery->options;
    Attributes settings = gallery->ledger.settings;
    output_add_text(output, "index.html", page_index(arena, photos, settings, options->title))
        ->is_optional = true;
    output_add_text(output, "embed.html", page_embed(arena, photos, settings, options->url));
    output_add_text(output, IMAGES_FOLDER "/disk.js",
                    page_disk_script(arena, gallery->ledger.removed));
}

static void add_shortcode(const Gallery *gallery, Photos photos, Output *output) {
    Arena *arena = gallery->arena;
    const char *shortcodes = gallery->hugo.shortcodes_folder, *name = gallery->options.name;
    const char *partials = arena_format(arena, "%s/partials/scrim-galleries",
                                        arena_take(arena, g_path_get_dirname(shortcodes)));
    output_add_text(output, arena_format(arena, "%s/scrim-gallery.html", shortcodes),
                    TEMPLATE(arena, "web/gallery/hugo/shortcode.html",
                             {"partials", escape_json(arena, json_string(partials))}))
        ->is_shared = true;
    output_add_text(output, arena_format(arena, "%s/%s.html", partials, name),
                    TEMPLATE(arena, "web/gallery/hugo/partial.html",
                             {"cards", page_cards(arena, photos, "{{ . }}")}));
    if (gallery->ledger.settings.count)
        output_add_text(output, arena_format(arena, "%s-settings/%s.html", partials, name),
                        page_hugo_settings(arena, gallery->ledger.settings));
}

// All but the images.
static Output text_files(const Gallery *gallery, Photos photos) {
    Arena *arena = gallery->arena;
    bool is_hugo = gallery->options.hugo_site;
    Output output = {.arena = arena};
    output_add_text(&output, path_join(arena, gallery->script_folder, "gallery.js"),
                    page_script(arena))
        ->is_shared = is_hugo;
    output_add_text(&output, path_join(arena, gallery->script_folder, "gallery.css"),
                    page_stylesheet(arena))
        ->is_shared = is_hugo;
    (is_hugo ? add_shortcode : add_pages)(gallery, photos, &output);
    ledger_add_to(&gallery->ledger, &output);
    return output;
}

static bool read_settings(Gallery *gallery, Log *log) {
    ledger_read(&gallery->ledger);
    for (const char *const *setting = gallery->options.settings; setting && *setting; setting++) {
        if (!settings_apply(gallery->arena, &gallery->ledger.settings, *setting, log))
            return false;
    }
    return true;
}

static CaptionsResult read_captions(const Gallery *gallery, const Scan *scan, Log *log) {
    if (!scan->captions && gallery->options.order == SCRIM_ORDER_CAPTIONS) {
        log_error(log, NOWHERE, "the order 'captions' needs captions.csv, or --captions");
        return CAPTIONS_UNREADABLE;
    }
    if (!scan->captions)
        return CAPTIONS_APPLIED;
    const TextFile *file = file_read_text(gallery->arena, scan->captions, NOWHERE, log);
    return file ? captions_apply(gallery->arena, file, scan->photos, log) : CAPTIONS_UNREADABLE;
}

// Whether the gallery's place is its own, which is asked before any long work.
static bool take_place(Gallery *gallery, const char *source, Photos photos, Log *log) {
    Arena *arena = gallery->arena;
    const ScrimGalleryOptions *options = &gallery->options;
    Ledger *ledger = &gallery->ledger;
    ledger->destination = destination_open(
        arena, (Claim){.folder = ledger->root,
                       .sources = (const char *[]){source, nullptr},
                       .name = options->hugo_site ? options->name : nullptr,
                       .force = options->force,
                       .way_out = options->hugo_site ? "choose another --name"
                                                     : "choose another folder with -o"});
    Output files = text_files(gallery, (Photos){});
    legacy_adopt(ledger, photos, &files);
    // The images of a gallery that is replaced go with it.
    EACH (listing, ledger->listings) {
        for (int i = 0; options->force && i < (*listing)->files.count; i++)
            destination_adopt(ledger->destination,
                              ledger_path(arena, ledger, (*listing)->files.items[i]));
    }
    return destination_check(ledger->destination, &files, log);
}

static void report(const Gallery *gallery, Tally tally, const Output *files, Log *log) {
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
        log_note(log, NOWHERE, "Wrote %s to %s. %s embed.html into a page.", summary->str,
                 options->folder,
                 output_find(files, "index.html")->is_left_out ? "Paste"
                                                               : "Open index.html, or paste");
}

// Old images go last, once no page refers to them.
bool scrim_gallery(const char *photos, const ScrimGalleryOptions *options, ScrimLog *log) {
    g_autoptr(Arena) arena = arena_new();
    Gallery gallery = {.arena = arena, .options = options ? *options : (ScrimGalleryOptions){}};
    Ledger *ledger = &gallery.ledger;
    if (!gallery.options.hugo_site)
        place_in_folder(&gallery, photos);
    else if (!place_in_site(&gallery, photos, log))
        return false;

    Scan scan = {.captions = gallery.options.captions};
    if (!read_settings(&gallery, log) ||
        !scan_folder(arena, photos, path_join(arena, ledger->root, gallery.script_folder), &scan,
                     log))
        return false;
    headers_read(arena, &scan.photos, log);
    CaptionsResult captions = read_captions(&gallery, &scan, log);
    if (captions == CAPTIONS_UNREADABLE || !take_place(&gallery, photos, scan.photos, log))
        return false;
    order_photos(arena, scan.photos, gallery.options.order, gallery.options.reverse);

    Tally tally = {};
    if (!images_update(&scan.photos, ledger, &tally, log))
        return false;
    if (!scan.photos.count)
        return log_error(log, IN_FILE(photos), "nothing here could be read");
    Output files = text_files(&gallery, scan.photos);
    if (!destination_write(ledger->destination, &files, log) ||
        !destination_sweep(ledger->destination, log))
        return false;
    report(&gallery, tally, &files, log);
    return captions == CAPTIONS_APPLIED && !tally.damaged;
}
