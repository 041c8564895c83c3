#include "gallery/captions.h"

#include <string.h>

#include "gallery/names.h"
#include "gallery/table.h"

typedef enum { FILE_COLUMN, TITLE_COLUMN, LINK_COLUMN, ALT_COLUMN, COLUMNS } Column;

// What a header may call each column, with only its letters kept. Earlier words win.
static const char *const HEADINGS[COLUMNS][12] = {
    [FILE_COLUMN] = {"file", "filename", "sourcefile", "path", "photo", "image", "picture", "src",
                     "name"},
    [TITLE_COLUMN] = {"title", "caption", "name", "label"},
    [LINK_COLUMN] = {"link", "url", "href", "linkurl"},
    [ALT_COLUMN] = {"alt", "alttext", "alternativetext", "description"},
};

typedef struct {
    Arena *arena;
    Log *log;
    GHashTable *photos;    // by each way of naming one; nullptr where a name fits several
    GHashTable *captioned; // from a photo to its row
    int places[COLUMNS];   // of each column in a row, or -1
    int width;
    bool has_refused_link;
} Reader;

static void index_photos(Reader *reader, Photos photos) {
    Arena *arena = reader->arena;
    EACH (photo, photos) {
        const char *names[] = {name_fold(arena, name_stem(arena, photo->name)),
                               name_fold(arena, name_base(photo->name)),
                               name_fold(arena, photo->name)};
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            char *name = table_tidy(arena, names[i]);
            void *other = nullptr;
            bool is_taken = g_hash_table_lookup_extended(reader->photos, name, nullptr, &other);
            g_hash_table_insert(reader->photos, name, is_taken && other != photo ? nullptr : photo);
        }
    }
    // A photo's exact name always means that photo.
    EACH (photo, photos)
        g_hash_table_insert(reader->photos, arena_format(arena, "/%s", photo->name), photo);
}

// Whether the cell names any photo, and which if only one. It may give folders that lead to it.
static bool find_photo(const Reader *reader, const char *cell, Photo **photo) {
    g_autoptr(Arena) scratch = arena_new();
    for (const char *name = g_strdelimit(arena_format(scratch, "/%s", cell), "\\", '/'); name;
         name = strchr(name + 1, '/')) {
        if (g_hash_table_lookup_extended(reader->photos, name, nullptr, (void **)photo) ||
            g_hash_table_lookup_extended(reader->photos, name_fold(scratch, name + 1), nullptr,
                                         (void **)photo))
            return true;
    }
    return false;
}

static bool is_heading(const char *cell, const char *word) {
    for (; *cell; cell++) {
        if (!strchr(" _-#*:", *cell) && g_ascii_tolower(*cell) != *word++)
            return false;
    }
    return !*word;
}

static int find_heading(const Row *row, Column column, int taken) {
    for (const char *const *word = HEADINGS[column]; *word; word++) {
        for (int place = 0; place < row->cells.count; place++) {
            if (place != taken && is_heading(row->cells.items[place], *word))
                return place;
        }
    }
    return -1;
}

// A header names the file's column and at least one other.
static bool read_header(const Row *row, int places[COLUMNS]) {
    int found = 0;
    for (Column column = FILE_COLUMN; column < COLUMNS; column++) {
        places[column] = find_heading(row, column, column ? places[FILE_COLUMN] : -1);
        found += places[column] >= 0;
    }
    return places[FILE_COLUMN] >= 0 && found > 1;
}

// Reads the file with the separator that first gives a header, or a photo's name and more.
static bool read_rows(Reader *reader, const TextFile *file, Table *rows) {
    static const char SEPARATORS[] = "\t,;|:";
    constexpr int MOST_OPENING_ROWS = 50;
    g_autoptr(Log) trials = scrim_log_new();
    char best = ',';
    int earliest = G_MAXINT;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        g_autoptr(Arena) scratch = arena_new();
        Table table = {};
        table_read(scratch, file, *separator, &table, trials);
        table.count = MIN(table.count, MOST_OPENING_ROWS);
        EACH (row, table) {
            Photo *photo = nullptr;
            bool fits = read_header(row, (int[COLUMNS]){}) ||
                        (row->cells.count > 1 && find_photo(reader, row->cells.items[0], &photo));
            if (fits && row->where.line < earliest) {
                earliest = row->where.line;
                best = *separator;
            }
        }
    }
    return table_read(reader->arena, file, best, rows, reader->log);
}

// Without a header the columns are in their usual order. Whatever stands above one is dropped.
static void take_header(Reader *reader, Table *rows) {
    EACH (row, *rows) {
        Photo *photo = nullptr;
        if (row->cells.count > 1 && name_is_photo(row->cells.items[0]) &&
            find_photo(reader, row->cells.items[0], &photo))
            break;
        int places[COLUMNS];
        if (read_header(row, places)) {
            memcpy(reader->places, places, sizeof places);
            reader->width = row->cells.count;
            rows->count -= (int)(row + 1 - rows->items);
            rows->items = row + 1;
            return;
        }
    }
}

static const char *cell_of(const Reader *reader, const Row *row, Column column) {
    int place = reader->places[column];
    return place >= 0 && place < row->cells.count && *row->cells.items[place]
               ? row->cells.items[place]
               : nullptr;
}

// Only the web's own schemes pass. Browsers drop spaces and controls that might hide another.
static const char *safe_link(Reader *reader, const Row *row, const char *link) {
    static const char *const SCHEMES[] = {"http", "https", "mailto", "tel", nullptr};
    if (g_ascii_strncasecmp(link, "www.", strlen("www.")) == 0)
        return arena_format(reader->arena, "https://%s", link);
    GString *bare = arena_text(reader->arena);
    for (const char *c = link; *c; c++) {
        if ((unsigned char)*c > ' ')
            g_string_append_c(bare, *c);
    }
    const char *scheme = g_uri_peek_scheme(bare->str);
    if (!scheme || g_strv_contains(SCHEMES, scheme))
        return link;
    log_error(reader->log, row->where,
              "a %s: link is refused; use a path, or http:, https:, mailto: or tel:", scheme);
    reader->has_refused_link = true;
    return nullptr;
}

static bool apply_row(Reader *reader, const Row *row) {
    const char *name = cell_of(reader, row, FILE_COLUMN);
    const char *title = cell_of(reader, row, TITLE_COLUMN);
    const char *link = cell_of(reader, row, LINK_COLUMN);
    const char *alt = cell_of(reader, row, ALT_COLUMN);
    Photo *photo = nullptr;
    if (!name || !find_photo(reader, name, &photo)) {
        // Comments, and the rule under a Markdown table's header, need no note.
        if (*row->cells.items[0] != '#' && !(name && !name[strspn(name, "-:")]))
            log_note(reader->log, row->where, "skipped: there is no photo '%s'", name ? name : "");
        return true;
    }
    if (!photo)
        return log_error(reader->log, row->where,
                         "'%s' fits several photos; give its folder and extension", name);
    const Row *earlier = g_hash_table_lookup(reader->captioned, photo);
    if (earlier)
        return log_error(reader->log, row->where, "%s already has a caption, on line %d",
                         photo->name, earlier->where.line);
    g_hash_table_insert(reader->captioned, photo, (void *)row);

    // A comma in a title pushes the rest of it into the next column.
    if (row->cells.count > reader->width)
        return log_error(reader->log, row->where,
                         "this row has %d cells, not %d; put \"quotes\" round text with commas",
                         row->cells.count, reader->width);
    if (link && !strpbrk(link, "/:#?") && !g_regex_match_simple("^\\S+\\.\\w+$", link, 0, 0))
        return log_error(reader->log, row->where,
                         "'%s' is not a link; put \"quotes\" round text with commas, or ./ before "
                         "a page's name",
                         link);
    photo->title = title ? title : photo->title;
    photo->link = link ? safe_link(reader, row, link) : nullptr;
    photo->alt = alt ? alt : photo->alt;
    photo->caption_line = row->where.line;
    return true;
}

static bool check_encoding(const TextFile *file, Log *log) {
    const char *damage = strstr(file->text, "\uFFFD");
    Location where = {.file = file, .line = 1};
    for (const char *c = file->text; damage && c < damage; c++)
        where.line += *c == '\n';
    return !damage || log_error(log, where, "this is not UTF-8; save the file as \"CSV UTF-8\"");
}

CaptionsResult captions_apply(Arena *arena, const TextFile *file, Photos photos, Log *log) {
    Reader reader = {.arena = arena,
                     .log = log,
                     .photos = arena_string_table(arena),
                     .captioned = arena_pointer_table(arena),
                     .places = {FILE_COLUMN, TITLE_COLUMN, LINK_COLUMN, ALT_COLUMN},
                     .width = COLUMNS};
    index_photos(&reader, photos);
    Table rows = {};
    if (!check_encoding(file, log) || !read_rows(&reader, file, &rows))
        return CAPTIONS_UNREADABLE;
    take_header(&reader, &rows);

    bool is_read = true;
    EACH (row, rows)
        is_read = apply_row(&reader, row) && is_read;
    if (!is_read)
        return CAPTIONS_UNREADABLE;
    return reader.has_refused_link ? CAPTIONS_LINK_REFUSED : CAPTIONS_APPLIED;
}
