// The Interactive Shader Format: GLSL after a JSON header that declares its inputs and passes.
#include <math.h>
#include <string.h>

#include "base/color.h"
#include "base/limits.h"
#include "read/bind.h"
#include "read/import/import.h"

static const char HEADER[] = "\\A(?:\\s|//.*)*+/\\*(\\s*\\{\\s*\"(?s:.*?))\\*/";

typedef struct {
    const Import *import;
    Arena *arena;
    json_t *header;
    GString *declarations;
    GHashTable *numbers; // each input that is one number, to its parameter's name
    GHashTable *images;
    Tab shared; // the channels that every pass has
} Isf;

bool is_isf(const Import *import) {
    const char *header = text_find(import->arena, import->file->text, HEADER, 1);
    return header &&
           (text_has(header, "\"(ISFVSN|INPUTS)\"") ||
            text_has(import->code, "\\b(RENDERSIZE|(isf|vv)_FragNormCoord)\\b")) &&
           !text_has(import->code, "\\buniform\\b.*\\b(RENDERSIZE|TIME)\\b");
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// People write numbers as such, as true and false, and in quotes.
static double number_of(const json_t *json) {
    double number = json_is_string(json) ? g_ascii_strtod(json_string_value(json), nullptr)
                                         : json_number_value(json);
    bool is_true = json_is_true(json) || g_strcmp0(json_string_value(json), "true") == 0;
    return is_true ? 1 : number;
}

// The header's first line that holds the text.
static Location locate(const Isf *isf, const char *text) {
    const TextFile *file = isf->import->file;
    const char *quoted = arena_take(isf->arena, g_regex_escape_string(text, -1));
    MatchList found =
        text_matches(isf->arena, file->text, arena_format(isf->arena, "\"%s\"", quoted));
    return (Location){file, found.count ? found.items[0].line : 1, 0};
}

// Hosts let a comma end a list, and a tab stand in a string.
static bool read_header(Isf *isf) {
    const TextFile *file = isf->import->file;
    const char *text = text_find(isf->arena, file->text, HEADER, 0);
    text = text_replace(isf->arena, text,
                        "//.*(?=[^{]*/\\*)|/\\*(?=\\s*\\{)|\\*/\\z|,(?=\\s*[]}])|\t", " ");
    json_error_t error;
    isf->header = arena_own(isf->arena, json_loads(text, 0, &error), (GDestroyNotify)json_delete);
    return isf->header || log_error(isf->import->log, (Location){file, error.line, 0},
                                    "the ISF header is not valid JSON: %s", error.text);
}

static bool check_name(const Isf *isf, const char *name) {
    return text_has(name, "\\A[A-Za-z_]\\w*\\z") ||
           log_error(isf->import->log, locate(isf, name), "'%s' is not a name that GLSL allows",
                     name);
}

static void print_number(GString *text, double number) {
    char word[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, " %s", g_ascii_formatd(word, sizeof word, "%.9g", number));
}

// Widens the range to a number, or to all of a list.
static void take_in(double range[2], const json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++)
        take_in(range, json_array_get(json, i));
    if (json && !json_is_array(json)) {
        range[0] = fmin(range[0], number_of(json));
        range[1] = fmax(range[1], number_of(json));
    }
}

static void print_default(GString *text, const json_t *input, const Type *type) {
    const json_t *given = json_object_get(input, "DEFAULT");
    double range[2] = {INFINITY, -INFINITY};
    float value[4] = {};
    take_in(range, json_object_get(input, "MIN"));
    take_in(range, json_object_get(input, "MAX"));
    take_in(range, json_object_get(input, "VALUES"));
    for (int lane = 0; lane < type->count; lane++) {
        const json_t *number = json_is_array(given) ? json_array_get(given, lane) : given;
        value[lane] = (float)(number      ? number_of(number)
                              : lane == 3 ? 1
                                          : CLAMP(0, range[0], range[1]));
    }
    if (type->count == 4) {
        char color[G_ASCII_DTOSTR_BUF_SIZE];
        color_format(value, color);
        g_string_append_printf(text, " %s", color);
        return;
    }
    for (int lane = 0; lane < type->count; lane++)
        print_number(text, !isfinite(value[lane])      ? 0
                           : type->scalar == TYPE_BOOL ? value[lane] != 0
                           : type->scalar == TYPE_INT  ? roundf(value[lane])
                                                       : value[lane]);
    if (range[0] < range[1] && type->scalar != TYPE_BOOL) {
        print_number(g_string_append(text, " ["), range[0]);
        print_number(g_string_append(text, ","), range[1]);
        g_string_append_c(text, ']');
    }
}

static void add_parameter(Isf *isf, const json_t *input, const char *name, const char *glsl,
                          const Type *type) {
    const char *own = name;
    if (bind_is_input(name, type)) {
        own = arena_format(isf->arena, "%s_input", name);
        g_string_append_printf(isf->declarations, "#define %s %s\n", name, own);
    }
    g_string_append_printf(isf->declarations, "uniform %s %s; // =", glsl, own);
    print_default(isf->declarations, input, type);
    g_string_append_c(isf->declarations, '\n');
    if (type->count == 1)
        g_hash_table_insert(isf->numbers, (char *)name, (char *)own);
}

// A host stretches a filter's image over the picture, so that is the size that it has.
static bool add_image(Isf *isf, const char *name, const char *source) {
    if (!check_name(isf, name))
        return false;
    if (!g_hash_table_add(isf->images, (char *)name))
        return true;
    const char *size = g_str_equal(source, "picture")
                           ? "isf_picture"
                           : arena_format(isf->arena, "vec2(textureSize(%s, 0))", name);
    g_string_append_printf(isf->declarations,
                           "uniform sampler2D %s;\n#define _%s_imgSize %s\n"
                           "#define _%s_imgRect vec4(0, 0, %s)\n#define _%s_flip false\n",
                           name, name, size, name, size, name);
    import_add_channel(
        isf->import, &isf->shared,
        (Channel){name, arena_format(isf->arena, "%s linear clamp", source), locate(isf, name)});
    return true;
}

static bool add_input(Isf *isf, const json_t *input) {
    const struct {
        const char *isf, *glsl;
        const Type *type;
    } types[] = {
        {"float", "float", type_float(1)},        {"long", "int", type_scalar(TYPE_INT)},
        {"bool", "bool", type_scalar(TYPE_BOOL)}, {"event", "bool", type_scalar(TYPE_BOOL)},
        {"point2D", "vec2", type_float(2)},       {"color", "vec4", type_float(4)},
    };
    const char *name = text_of(input, "NAME"), *type = text_of(input, "TYPE");
    if (g_str_equal(type, "image"))
        return add_image(isf, name, g_str_equal(name, "inputImage") ? "picture" : "");
    if (g_str_has_prefix(type, "audio"))
        return add_image(isf, name, g_str_equal(type, "audio") ? "flatline" : "no-spectrum");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_equal(type, types[i].isf)) {
            add_parameter(isf, input, name, types[i].glsl, types[i].type);
            return check_name(isf, name);
        }
    }
    return log_error(isf->import->log, locate(isf, name),
                     "the input '%s' has the type '%s', which scrim does not support", name, type);
}

static bool check_count(const Isf *isf, const char *key, size_t limit) {
    const json_t *list = json_object_get(isf->header, key);
    return json_array_size(list) + json_object_size(list) <= limit ||
           log_error(isf->import->log, locate(isf, key), "%s has more than the limit of %zu items",
                     key, limit);
}

static bool add_declarations(Isf *isf) {
    if (!check_count(isf, "INPUTS", LIMIT_PARAMETERS) ||
        !check_count(isf, "IMPORTED", LIMIT_PARAMETERS) ||
        !check_count(isf, "PASSES", LIMIT_PASSES))
        return false;
    json_t *imported = json_object_get(isf->header, "IMPORTED"), *each;
    const char *key;
    size_t i;
    json_array_foreach(json_object_get(isf->header, "INPUTS"), i, each) {
        if (!add_input(isf, each))
            return false;
    }
    json_object_foreach(imported, key, each) {
        if (!add_image(isf, key, text_of(each, "PATH")))
            return false;
    }
    json_array_foreach(imported, i, each) {
        if (!add_image(isf, text_of(each, "NAME"), text_of(each, "PATH")))
            return false;
    }
    json_array_foreach(json_object_get(isf->header, "PASSES"), i, each) {
        const char *target = text_of(each, "TARGET");
        if (*target && !add_image(isf, target, arena_format(isf->arena, "(%s)", target)))
            return false;
    }
    return true;
}

static bool read_sizes(const Isf *isf, const json_t *pass, Tab *tab) {
    const json_t *sides[] = {json_object_get(pass, "WIDTH"), json_object_get(pass, "HEIGHT")};
    const Formula **formulas[] = {&tab->width, &tab->height};
    for (int lane = 0; lane < 2 && (sides[0] || sides[1]); lane++) {
        const char *text = json_string_value(sides[lane]);
        *formulas[lane] = text          ? isf_size(isf->arena, text, isf->numbers)
                          : sides[lane] ? formula_number(isf->arena, number_of(sides[lane]))
                                        : picture_side(isf->arena, lane);
        if (!*formulas[lane])
            return log_error(isf->import->log, locate(isf, text), "cannot work out the size '%s'",
                             text);
    }
    return true;
}

static const char *credit(const Isf *isf) {
    const char *author = import_words(isf->import, isf->header, "CREDIT");
    return g_strstrip(arena_format(isf->arena, "%s%s%s",
                                   import_words(isf->import, isf->header, "DESCRIPTION"),
                                   *author ? "\nCredit: " : "", author));
}

static bool add_pass(const Isf *isf, const json_t *pass, int index, const Tab *stages) {
    const Import *import = isf->import;
    const char *target = text_of(pass, "TARGET");
    Tab *tab = import_add_tab(import, *target ? target : nullptr);
    tab->channels = isf->shared.channels;
    tab->notice = credit(isf);
    tab->bits = number_of(json_object_get(pass, "FLOAT")) ? 32 : 8;
    import_add_asset(import, tab, "isf.glsl");
    import_add_text(
        import, tab,
        arena_format(isf->arena, "%sconst int PASSINDEX = %d;", isf->declarations->str, index));
    EACH (part, stages->parts)
        import_add_part(import, tab, *part);
    return read_sizes(isf, pass, tab);
}

bool import_isf(const Import *import) {
    Arena *arena = import->arena;
    Isf isf = {.import = import,
               .arena = arena,
               .declarations = arena_text(arena),
               .numbers = arena_string_table(arena),
               .images = arena_string_table(arena)};
    Tab stages = {};
    if (!read_header(&isf) || !add_declarations(&isf) || !isf_add_stages(import, &stages))
        return false;
    const json_t *passes = json_object_get(isf.header, "PASSES");
    for (int i = 0; i < (int)MAX(json_array_size(passes), 1); i++) {
        if (!add_pass(&isf, json_array_get(passes, i), i, &stages))
            return false;
    }
    import->tabs->items[import->tabs->count - 1].alpha = ALPHA_STRAIGHT;
    return true;
}
