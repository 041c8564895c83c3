#include "base/color.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned rgb;
} NAMED_COLORS[] = {
#define COLOR(name, rgb) {#name, rgb},
#include "base/color_names.def"
#undef COLOR
};

static bool parse_hex(const char *digits, float rgba[4]) {
    size_t length = strlen(digits);
    size_t width = length > 4 ? 2 : 1;
    if (strspn(digits, "0123456789abcdef") != length ||
        (length != 3 * width && length != 4 * width))
        return false;
    for (size_t i = 0; i < length / width; i++) {
        const char *pair = digits + i * width;
        int byte = g_ascii_xdigit_value(pair[0]) * 16 + g_ascii_xdigit_value(pair[width - 1]);
        rgba[i] = (float)byte / 255;
    }
    return true;
}

// What follows "rgb(": three or four numbers or percentages, between commas, spaces or a slash.
static bool parse_channels(const char *text, float rgba[4]) {
    int count = 0;
    for (; count < 4; count++) {
        char *end = nullptr;
        double number = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(number))
            break;
        double whole = count == 3 ? 1 : 255;
        number /= *end == '%' ? 100 : whole;
        rgba[count] = (float)CLAMP(number, 0, 1);
        text = end + strspn(end, "%, /");
    }
    return count >= 3 && strcmp(text, ")") == 0;
}

bool color_parse(const char *text, float rgba[4]) {
    g_autofree char *lower = g_strstrip(g_ascii_strdown(text, -1));
    rgba[3] = 1;
    if (lower[0] == '#')
        return parse_hex(lower + 1, rgba);
    if (g_str_has_prefix(lower, "rgb(") || g_str_has_prefix(lower, "rgba("))
        return parse_channels(strchr(lower, '(') + 1, rgba);
    if (g_str_equal(lower, "transparent"))
        return parse_hex("0000", rgba);

    for (size_t i = 0; i < G_N_ELEMENTS(NAMED_COLORS); i++) {
        if (g_str_equal(lower, NAMED_COLORS[i].name)) {
            g_autofree char *digits = g_strdup_printf("%06x", NAMED_COLORS[i].rgb);
            return parse_hex(digits, rgba);
        }
    }
    return false;
}

void color_format(const float rgba[4], char text[10]) {
    unsigned packed = 0;
    for (int i = 0; i < 4; i++)
        packed = packed << 8 | (unsigned)lroundf(fminf(fmaxf(rgba[i], 0), 1) * 255);
    g_snprintf(text, (packed & 255) == 255 ? 8 : 10, "#%08x", packed);
}

float color_to_linear(float channel) {
    return channel <= 0.04045f ? channel / 12.92f : powf((channel + 0.055f) / 1.055f, 2.4f);
}

float color_luminance(const float rgb[3]) {
    return 0.2126f * color_to_linear(rgb[0]) + 0.7152f * color_to_linear(rgb[1]) +
           0.0722f * color_to_linear(rgb[2]);
}

float color_contrast(float luminance, float other_luminance) {
    return (fmaxf(luminance, other_luminance) + 0.05f) /
           (fminf(luminance, other_luminance) + 0.05f);
}
