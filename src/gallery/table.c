#include "gallery/table.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *next;
    Location where;
    char separator;
} Cursor;

static bool ends_cell(const Cursor *cursor, const char *c) {
    return !*c || *c == '\n' || *c == cursor->separator;
}

static const char *skip_blanks(const Cursor *cursor, const char *c) {
    while (g_ascii_isspace(*c) && !ends_cell(cursor, c))
        c++;
    return c;
}

// The quote that closes the one at `open`, or nullptr.
static const char *closing_quote(const char *open) {
    const char *c = strchr(open + 1, '"');
    while (c && c[1] == '"')
        c = strchr(c + 2, '"');
    return c;
}

static char *tidy(Arena *arena, const char *start, const char *end, bool is_quoted) {
    GString *text = arena_text(arena);
    bool is_apart = false;
    for (const char *c = start; c < end; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (g_unichar_isspace(character)) {
            is_apart = text->len > 0;
            continue;
        }
        g_string_append_unichar(g_string_append(text, is_apart ? " " : ""), character);
        is_apart = false;
        c += is_quoted && *c == '"';
    }
    return text->str;
}

char *table_tidy(Arena *arena, const char *text) {
    return tidy(arena, text, text + strlen(text), false);
}

// nullptr for a quote that is never closed. Quotes round only part of a cell are part of its text.
static const char *read_cell(Cursor *cursor) {
    const char *start = skip_blanks(cursor, cursor->next);
    if (*start == '"') {
        const char *close = closing_quote(start);
        bool is_whole = close && ends_cell(cursor, skip_blanks(cursor, close + 1));
        if (is_whole) {
            for (const char *c = start; c < close; c++)
                cursor->where.line += *c == '\n';
            cursor->next = skip_blanks(cursor, close + 1);
            return tidy(cursor->arena, start + 1, close, true);
        }
        if (!close || memchr(start, '\n', close - start))
            return nullptr;
    }
    for (cursor->next = start; !ends_cell(cursor, cursor->next);)
        cursor->next++;
    return tidy(cursor->arena, start, cursor->next, false);
}

bool table_read(Arena *arena, const TextFile *file, char separator, Table *table, Log *log) {
    Cursor cursor = {arena, file->text, {.file = file, .line = 1}, separator};
    for (; *cursor.next; cursor.where.line++) {
        Row row = {.where = cursor.where};
        cursor.separator = separator;
        for (bool has_more = true; has_more; cursor.next += *cursor.next != '\0') {
            const char *cell = read_cell(&cursor);
            if (!cell)
                return log_error(log, cursor.where, "this quote is never closed");
            PUSH(arena, row.cells, cell);
            has_more = *cursor.next == separator;
            if (separator == ':')
                cursor.separator = '\n';
        }
        while (row.cells.count && !*row.cells.items[row.cells.count - 1])
            row.cells.count--;
        if (row.cells.count)
            PUSH(arena, *table, row);
    }
    return true;
}
