#include "read/source.h"

#include <string.h>

#include "base/assets.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "host/host.h"
#include "read/import/three.h"

static const char ASSET_PREFIX[] = "scrim:";
static const char LIBRARY_PREFIX[] = "scrim/";

// Where the comment at `text` ends. GLSL's line comments go on after a backslash, and WGSL's block
// comments nest. nullptr when a block comment is never closed.
static const char *comment_end(const char *text, bool is_wgsl) {
    const char *c = text + 2;
    if (text[1] == '/') {
        while (*c && (*c != '\n' || (!is_wgsl && c[-1] == '\\')))
            c++;
        return c;
    }
    for (int depth = 1; *c; c++) {
        int change = (is_wgsl && c[0] == '/' && c[1] == '*') - (c[0] == '*' && c[1] == '/');
        depth += change;
        c += change != 0;
        if (depth == 0)
            return c + 1;
    }
    return nullptr;
}

static bool starts_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

// A comment that is never closed stays, for the reader to complain about.
char *source_blank_comments(Arena *arena, const char *text, bool is_wgsl) {
    char *code = arena_string(arena, text, strlen(text));
    for (char *c = code; *c;) {
        if (!starts_comment(c)) {
            c++;
            continue;
        }
        const char *end = comment_end(c, is_wgsl);
        if (!end)
            break;
        for (; c < end; c++)
            *c = *c == '\n' ? '\n' : ' ';
    }
    return code;
}

char *source_without_comments(Arena *arena, const Source *source) {
    return source_blank_comments(arena, source->text, source->is_wgsl);
}

const char *source_notice(Arena *arena, const TextFile *file, bool is_wgsl) {
    GString *notice = arena_text(arena);
    const char *c = file->text + strspn(file->text, " \t\n");
    if (g_str_has_prefix(c, "#version"))
        c += strcspn(c, "\n");
    for (const char *end;
         starts_comment(c += strspn(c, " \t\n")) && (end = comment_end(c, is_wgsl)); c = end) {
        g_auto(GStrv) lines =
            g_strsplit(arena_string(arena, c + 2, end - c - (c[1] == '*' ? 4 : 2)), "\n", -1);
        for (char **line = lines; *line; line++) {
            const char *words = g_strchomp(*line + strspn(*line, " \t*/"));
            g_string_append_printf(notice, "%s\n", words);
        }
        if (g_str_has_prefix(end, "\n\n"))
            g_string_append_c(notice, '\n');
    }
    return *g_strstrip(notice->str) ? notice->str : nullptr;
}

const char *source_beside(Arena *arena, const TextFile *file, const char *name) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    return path_join(arena, folder, name);
}

static const char *asset_of(const char *path) {
    return g_str_has_prefix(path, ASSET_PREFIX) ? path + strlen(ASSET_PREFIX) : nullptr;
}

bool source_exists(const char *path) {
    return asset_of(path) ? asset_text(asset_of(path)) != nullptr
                          : host_status(path).kind != FILE_MISSING;
}

const TextFile *source_read(Arena *arena, const char *path, Location asked_at, Log *log) {
    if (!asset_of(path))
        return file_read_text(arena, path, asked_at, log);
    const char *text = asset_text(asset_of(path));
    if (text)
        return file_from_text(arena, path, text, strlen(text), log);
    log_error(log, asked_at, "scrim has no built-in file %s", asset_of(path));
    return nullptr;
}

const char *source_stem(Arena *arena, const char *path) {
    char *stem = arena_take(arena, g_path_get_basename(path));
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

const char *source_slug(Arena *arena, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    GString *slug = arena_text(arena);
    for (const char *c = ascii; *c; c++) {
        if (!g_ascii_isalnum(*c))
            continue;
        if (slug->len && !g_ascii_isalnum(c[-1]))
            g_string_append_c(slug, '-');
        g_string_append_c(slug, g_ascii_tolower(*c));
    }
    return slug->len ? slug->str : "effect";
}

const char *source_effect(Arena *arena, const char *name) {
    static const char *const EXTENSIONS[] = {"frag", "wgsl"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS) && !strchr(name, '/'); i++) {
        const char *path =
            arena_format(arena, "%seffects/%s.%s", ASSET_PREFIX, name, EXTENSIONS[i]);
        if (source_exists(path))
            return path;
    }
    return nullptr;
}

bool source_is_built_in(const char *path) {
    return asset_of(path);
}

const char *source_file_or_effect(Arena *arena, const char *name, const char *path) {
    const char *effect = source_effect(arena, name);
    FileKind kind = host_status(path).kind;
    return effect && (kind == FILE_MISSING || kind == FILE_FOLDER) ? effect : path;
}

const char *source_note(Search *search, const char *path) {
    if (path && !asset_of(path))
        PUSH(search->arena, search->files, path);
    return path;
}

const TextFile *source_file(Arena *arena, const char *path, const char *text, Log *log) {
    return text ? file_from_text(arena, path, text, strlen(text), log)
                : source_read(arena, path, NOWHERE, log);
}

typedef struct {
    Arena *arena;
    Log *log;
    Search *search;
    Source *source;
    GString *text;
    GRegex *include;
    GHashTable *done; // files that are being included, or surely have been
    int conditions;   // the #ifs that are open
    int depth;
} Includer;

static bool add_line(Includer *includer, const char *line, size_t length, Location where) {
    g_string_append_len(includer->text, line, (gssize)length);
    g_string_append_c(includer->text, '\n');
    PUSH(includer->arena, includer->source->lines, where);
    return includer->text->len <= LIMIT_SOURCE_BYTES + 1 ||
           log_error(includer->log, where,
                     "with its includes, the source is larger than the limit of %d KiB",
                     LIMIT_SOURCE_BYTES >> 10);
}

// Inside an #if, a fault counts only if the preprocessor reaches it.
static bool add_error(Includer *includer, const char *cause, Location where) {
    const char *line = arena_format(includer->arena, "#error %s", cause);
    return add_line(includer, line, strlen(line), where);
}

static bool add_file(Includer *includer, const TextFile *file);

// Where the file is, or else where it was first looked for.
static const char *find_include(const Includer *includer, const char *name, const TextFile *from,
                                bool is_angled) {
    Arena *arena = includer->arena;
    if (is_angled && g_str_has_prefix(name, LIBRARY_PREFIX))
        return arena_format(arena, "%seffects/include/%s", ASSET_PREFIX,
                            name + strlen(LIBRARY_PREFIX));
    const char *beside = source_beside(arena, from, name);
    if (source_exists(beside))
        return beside;
    for (const char *const *folder = includer->search->folders; folder && *folder; folder++) {
        const char *path = path_join(arena, *folder, name);
        if (source_exists(path))
            return path;
    }
    const char *chunk = is_angled ? three_chunk(arena, name) : nullptr;
    return chunk ? chunk : beside;
}

static bool add_include(Includer *includer, const char *directive, Location where) {
    Arena *arena = includer->arena;
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(includer->include, directive, 0, &match))
        return includer->conditions
                   ? add_error(includer, "write the file to include in quotes", where)
                   : log_error(includer->log, where,
                               "write #include \"file\" or #include <scrim/file>");
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *path = find_include(includer, name, where.file, strchr(directive, '<'));

    if (g_hash_table_contains(includer->done, host_absolute_path(arena, path)))
        return add_line(includer, "", 0, where);
    source_note(includer->search, path);
    if (includer->conditions && !source_exists(path))
        return add_error(includer, "cannot find the file to include", where);
    if (includer->depth >= LIMIT_NESTING)
        return log_error(includer->log, where, "includes nest deeper than the limit of %d",
                         LIMIT_NESTING);
    const TextFile *file = source_read(arena, path, where, includer->log);
    return file && add_file(includer, file);
}

// `code` is the line without its comments.
static bool add_code(Includer *includer, const char *line, const char *code, size_t length,
                     Location where) {
    const char *hash = code + strspn(code, " \t");
    const char *word = *hash == '#' ? hash + 1 + strspn(hash + 1, " \t") : "";
    if (g_str_has_prefix(word, "include"))
        return add_include(includer, arena_string(includer->arena, hash, code + length - hash),
                           where);
    includer->conditions += g_str_has_prefix(word, "if") - g_str_has_prefix(word, "endif");
    return add_line(includer, line, length, where);
}

static bool add_file(Includer *includer, const TextFile *file) {
    char *key = (char *)host_absolute_path(includer->arena, file->path);
    g_hash_table_add(includer->done, key);
    includer->depth++;

    const char *code =
        source_blank_comments(includer->arena, file->text, includer->source->is_wgsl);
    Location where = {file, 1, 0};
    for (size_t at = 0; code[at]; where.line++) {
        size_t length = strcspn(code + at, "\n");
        if (!add_code(includer, file->text + at, code + at, length, where))
            return false;
        at += length + (code[at + length] == '\n');
    }

    includer->depth--;
    if (includer->conditions)
        g_hash_table_remove(includer->done, key);
    return true;
}

const Source *source_join(Arena *arena, const TextFile *file, TextList parts, Search *search,
                          Log *log) {
    Source *source = NEW(arena, Source);
    source->file = file;
    source->is_wgsl = g_str_has_suffix(file->path, ".wgsl") ||
                      strstr(source_blank_comments(arena, file->text, false), "@fragment");

    g_autoptr(GRegex) include =
        g_regex_new("^#\\s*include\\s*(?|\"([^\"]+)\"|<([^>]+)>)[\\s;]*$", 0, 0, nullptr);
    Includer includer = {.arena = arena,
                         .log = log,
                         .search = search,
                         .source = source,
                         .text = arena_text(arena),
                         .include = include,
                         .done = arena_string_table(arena)};
    EACH (part, parts) {
        source_note(search, (*part)->path);
        if (!add_file(&includer, *part))
            return nullptr;
    }
    source->text = includer.text->str;
    if (*g_strstrip(source_blank_comments(arena, source->text, false)))
        return source;
    log_error(log, (Location){file, 1, 0}, "the file is empty: it holds no code");
    return nullptr;
}

const Source *source_open(Arena *arena, const char *path, const char *text, Log *log) {
    const TextFile *file = source_file(arena, path, text, log);
    TextList parts = {.items = &file, .count = 1};
    return file ? source_join(arena, file, parts, &(Search){.arena = arena}, log) : nullptr;
}

Location source_locate(const Source *source, int line, int column) {
    Location where = source->lines.items[CLAMP(line, 1, source->lines.count) - 1];
    where.column = column;
    return where;
}
