#include "gallery/settings.h"

#include <string.h>

#define NUMBER "(\\d+(\\.\\d*)?|\\.\\d+)"

typedef struct {
    const char *pattern, *wanted;
} Values;

static const Values NUMBERS = {NUMBER, "a number"}, SWITCHES = {"true|false", "true or false"},
                    LENGTHS = {NUMBER "[a-z]*|[a-z]+\\(.+\\)", "a CSS length"},
                    COLORS = {"#[[:xdigit:]]{3,8}|[a-zA-Z]+|[a-z-]+\\(.+\\)", "a CSS colour"},
                    TEXTS = {"[^[:cntrl:]]+", "a line of text"};

static const struct {
    const char *name;
    const Values *values;
} SETTINGS[] = {
    {"direction", &(const Values){"horizontal|vertical", "horizontal or vertical"}},
    {"autoplay", &(const Values){"true|false|" NUMBER, "true, false or a number of seconds"}},
    {"aspect", &(const Values){NUMBER "( ?/ ?" NUMBER ")?", "a ratio such as 4/5"}},
    {"theme", &(const Values){"light|dark", "light or dark"}},
    {"loop", &SWITCHES},
    {"lightbox", &SWITCHES},
    {"bend", &NUMBERS},
    {"flatness", &NUMBERS},
    {"bulge", &NUMBERS},
    {"size", &LENGTHS},
    {"gap", &LENGTHS},
    {"radius", &LENGTHS},
    {"paper", &COLORS},
    {"ink", &COLORS},
    {"grid", &COLORS},
    {"title-color", &COLORS},
    {"previous-label", &TEXTS},
    {"next-label", &TEXTS},
    {"pause-label", &TEXTS},
    {"zoom-label", &TEXTS},
    {"close-label", &TEXTS},
};

static bool check(Arena *arena, Attribute setting, Log *log) {
    GString *names = arena_text(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
        g_string_append_printf(names, "%s%s", i ? ", " : "", SETTINGS[i].name);
        if (!g_str_equal(setting.name, SETTINGS[i].name))
            continue;
        const Values *values = SETTINGS[i].values;
        const char *pattern = arena_format(arena, "^(%s)?\\z", values->pattern);
        return g_regex_match_simple(pattern, setting.value, 0, 0) ||
               log_error(log, NOWHERE, "%s takes %s, not '%s'", setting.name, values->wanted,
                         setting.value);
    }
    return log_error(log, NOWHERE, "a gallery has no setting '%s'; it has %s", setting.name,
                     names->str);
}

bool settings_apply(Arena *arena, Attributes *settings, const char *setting, Log *log) {
    char *name = arena_take(arena, g_utf8_make_valid(setting, -1)), *value = strchr(name, '=');
    if (!value)
        return log_error(log, NOWHERE, "a setting is KEY=VALUE, not '%s'", name);
    *value++ = '\0';
    Attribute added = {g_strstrip(name), g_strstrip(value)};
    if (!check(arena, added, log))
        return false;

    Attributes others = {};
    EACH (other, *settings) {
        if (!g_str_equal(other->name, added.name))
            PUSH(arena, others, *other);
    }
    if (*added.value)
        PUSH(arena, others, added);
    *settings = others;
    return true;
}
