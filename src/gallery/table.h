// Rows of cells, as people type them or spreadsheets export them.
#pragma once

#include "base/list.h"
#include "base/log.h"

typedef struct {
    Location where;
    LIST(const char *) cells; // trimmed, and without the empty ones at the end
} Row;

typedef LIST(Row) Table;

// Cells are parted by `separator`, and may be "quoted" as in RFC 4180. Empty rows are left out.
// Colons are common in text, so only a row's first one parts it.
bool table_read(Arena *arena, const TextFile *file, char separator, Table *table, Log *log);

// The text as a cell would hold it: trimmed, with each run of any white space made one space.
char *table_tidy(Arena *arena, const char *text);
