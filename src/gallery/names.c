#include "gallery/names.h"

#include <string.h>

#define DIGITS "0123456789"

const char *name_base(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static bool has_extension(const char *name, const char *const *extensions) {
    const char *extension = strrchr(name, '.');
    for (; extension && *extensions; extensions++) {
        if (g_ascii_strcasecmp(extension, *extensions) == 0)
            return true;
    }
    return false;
}

bool name_is_video(const char *name) {
    return has_extension(name, (const char *[]){".mp4", ".m4v", ".mov", ".webm", ".mkv", nullptr});
}

bool name_is_photo(const char *name) {
    static const char *const EXTENSIONS[] = {".jpg",  ".jpeg", ".jpe",  ".jfif", ".png",
                                             ".webp", ".gif",  ".avif", ".heic", ".heif",
                                             ".hif",  ".tif",  ".tiff", nullptr};
    return has_extension(name, EXTENSIONS) || name_is_video(name);
}

char *name_stem(Arena *arena, const char *name) {
    const char *base = name_base(name);
    return arena_string(arena, base,
                        name_is_photo(base) ? (size_t)(strrchr(base, '.') - base) : strlen(base));
}

char *name_fold(Arena *arena, const char *name) {
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return arena_take(arena, g_utf8_normalize(folded, -1, G_NORMALIZE_NFD));
}

char *name_order(Arena *arena, const char *name) {
    const char *path =
        arena_format(arena, "%.*s%s", (int)(name_base(name) - name), name, name_stem(arena, name));
    GString *key = arena_text(arena);
    for (const char *c = name_fold(arena, path); *c;) {
        int digits = (int)strspn(c, DIGITS);
        if (digits) {
            int zeros = (int)strspn(c, "0");
            g_string_append_printf(key, "%03d%.*s", digits - zeros, digits - zeros, c + zeros);
            c += digits;
            continue;
        }
        // A folder's photos stay together, and an accented letter sorts with its plain one.
        if (!g_unichar_ismark(g_utf8_get_char(c)))
            g_string_append_unichar(key, *c == '/' ? 1 : g_utf8_get_char(c));
        c = g_utf8_next_char(c);
    }
    return key->str;
}

char *name_title(Arena *arena, const char *stem) {
    GString *title = arena_text(arena);
    bool hyphens_are_spaces = !strpbrk(stem, " _");
    for (const char *c = stem; *c; c++) {
        bool is_in_date = c > stem && g_ascii_isdigit(c[-1]) && g_ascii_isdigit(c[1]);
        bool is_space = *c == '_' || (*c == '-' && hyphens_are_spaces && !is_in_date);
        g_string_append_c(title, is_space || g_ascii_iscntrl(*c) ? ' ' : *c);
    }
    char *text = arena_take(arena, g_utf8_normalize(g_strstrip(title->str), -1, G_NORMALIZE_NFC));
    if (!*text || !g_str_equal(text, arena_take(arena, g_utf8_strdown(text, -1))))
        return text;
    GString *capital = arena_text(arena);
    g_string_append_unichar(capital, g_unichar_totitle(g_utf8_get_char(text)));
    return g_string_append(capital, g_utf8_next_char(text))->str;
}

const char *name_after_number(const char *stem) {
    constexpr int MOST_DIGITS = 3; // four may be a year
    size_t digits = strspn(stem, DIGITS);
    size_t marks = strspn(stem + digits, " -_.)");
    const char *rest = stem + digits + marks;
    return digits && digits <= MOST_DIGITS && marks && *rest && !g_ascii_isdigit(*rest) ? rest
                                                                                        : nullptr;
}

// "10 Downing Street" needs its number, and "01 Dunes" and "10 - Dunes" do not.
char *name_photo_title(Arena *arena, const char *name) {
    const char *stem = name_stem(arena, name), *rest = name_after_number(stem);
    bool is_prose = rest && *stem != '0' && rest[-1] == ' ' && g_ascii_isdigit(rest[-2]);
    return name_title(arena, rest && !is_prose ? rest : stem);
}

char *name_address(Arena *arena, const char *name) {
    g_autofree char *lower = g_utf8_strdown(name_photo_title(arena, name), -1);
    GString *address = arena_text(arena);
    bool is_apart = false;
    for (const char *c = lower; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        bool is_in_word = g_unichar_isalnum(letter) || g_unichar_ismark(letter);
        if (is_in_word)
            g_string_append_unichar(g_string_append(address, is_apart ? "-" : ""), letter);
        is_apart = !is_in_word && address->len;
    }
    return address->len ? address->str : g_string_append(address, "photo")->str;
}

const char *name_file(Arena *arena, const char *name) {
    const char *slug = name_slug(arena, name_stem(arena, name));
    return *slug ? slug : "photo";
}

char *name_slug(Arena *arena, const char *text) {
    constexpr int LONGEST = 40;
    GString *slug = arena_text(arena);
    bool is_apart = false;
    for (const char *c = arena_take(arena, g_str_to_ascii(text, "C"));
         *c && slug->len + is_apart < LONGEST; c++) {
        if (!g_ascii_isalnum(*c)) {
            is_apart = slug->len > 0;
            continue;
        }
        g_string_append_printf(slug, "%s%c", is_apart ? "-" : "", g_ascii_tolower(*c));
        is_apart = false;
    }
    return slug->str;
}
