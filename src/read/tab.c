#include "read/tab.h"

#include <stdlib.h>

#include "base/limits.h"
#include "read/pattern.h"

// It takes a first item, so that a remark which merely starts with the word stays a remark.
static const char PASS_LINE[] =
    "^\\h*//\\h*pass:\\h*((?:(?:size|bits|repeat) |keep *(?:,|$)|\\w+ \\d\\S* *,).*)";

const Formula *picture_side(Arena *arena, int lane) {
    return formula_value(arena, INPUTS[INPUT_SIZE].name, lane);
}

static void scale_sides(Arena *arena, Tab *tab, const Formula *times, const Formula *over) {
    const Formula **sides[] = {&tab->width, &tab->height};
    for (int lane = 0; lane < 2; lane++) {
        const Formula *product = FORMULA(arena, MULTIPLY, picture_side(arena, lane), times);
        *sides[lane] = FORMULA(arena, CEIL, FORMULA(arena, DIVIDE, product, over));
    }
}

static bool read_size(Arena *arena, Tab *tab, const char *text) {
    MatchList found = text_matches(arena, text, "^(\\d{1,5})(?: *([x/]) *(\\d{1,5}))?$");
    if (!found.count)
        return false;
    const char *const *groups = found.items[0].groups;
    char form = groups[2][0];
    long first = strtol(groups[1], nullptr, 10);
    long second = form ? strtol(groups[3], nullptr, 10) : first;
    const Formula *a = formula_number(arena, first), *b = formula_number(arena, second);
    if (form == 'x') {
        tab->width = a;
        tab->height = b;
    } else if (form == '/') {
        scale_sides(arena, tab, a, b);
    } else {
        scale_sides(arena, tab, a,
                    FORMULA(arena, MIN, picture_side(arena, 0), picture_side(arena, 1)));
    }
    return MIN(first, second) > 0 && MAX(first, second) <= LIMIT_TEXTURE_SIDE &&
           (form != '/' || first <= second);
}

static int whole_number(const char *text) {
    return text_has(text, "^\\d{1,9}$") ? (int)strtol(text, nullptr, 10) : 0;
}

static bool read_item(Arena *arena, Tab *tab, const char *key, const char *value, Location where,
                      Log *log) {
    if (g_str_equal(key, "size"))
        return read_size(arena, tab, value) ||
               log_error(log, where,
                         "a pass's size is a fraction such as 1/4, a short side such as 128, or "
                         "256x256, with sides up to %d; not '%s'",
                         LIMIT_TEXTURE_SIDE, value);
    if (g_str_equal(key, "bits")) {
        tab->bits = whole_number(value);
        return tab->bits == 8 || tab->bits == 16 || tab->bits == 32 ||
               log_error(log, where, "a pass has 8, 16 or 32 bits, not '%s'", value);
    }
    if (g_str_equal(key, "repeat")) {
        tab->repeats = whole_number(value) - 1;
        return (tab->repeats >= 0 && tab->repeats < LIMIT_REPEATS) ||
               log_error(log, where, "a pass repeats from 1 to %d times, not '%s'", LIMIT_REPEATS,
                         value);
    }
    tab->keeps_discarded = true;
    return (g_str_equal(key, "keep") && !*value) ||
           log_error(log, where, "expected size, bits, repeat or keep, found '%s'", key);
}

bool tab_read_pass_line(Arena *arena, Tab *tab, Log *log) {
    MatchList lines = text_matches(arena, tab->file->text, PASS_LINE);
    EACH (line, lines) {
        const char *list = text_replace(arena, line->groups[1], ";.*", "");
        MatchList items = text_matches(arena, list, "([^\\s,]+)\\s*([^,]*?)\\s*(?:,|$)");
        EACH (item, items) {
            if (!read_item(arena, tab, item->groups[1], item->groups[2],
                           (Location){tab->file, line->line, 0}, log))
                return false;
        }
    }
    return true;
}
