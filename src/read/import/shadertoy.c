// Shadertoy's JSON, as its API and its export tools write it.
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "read/import/import.h"

constexpr int CHANNELS = 4;

static const char SITE[] = "https://www.shadertoy.com";
static const char INPUT_TYPES[] =
    "\\A(buffer|texture|cubemap|volume|video|webcam|keyboard|music|musicstream|mic)\\z";

// The images that scrim has its own of, by the start of their names and by their earlier names.
static const struct {
    const char *pattern, *source;
} STOCK_IMAGES[] = {
    {"/(f735bee5|tex16\\.)", "noise"},
    {"/(3083c722|tex11\\.)", "small-noise"},
    {"/(0c7bf5fe|tex12\\.)", "gray-noise"},
    {"/(0a405623|tex10\\.)", "small-gray-noise"},
    {"/(85a6d686|tex15\\.)", "bayer"},
    {"/27012b4e.*bin$", "gray-noise"},
    {"\\.bin$", "noise"},
};

// A tab as the export has it.
typedef struct {
    json_t *json;
    const char *name;
    const TextFile *file;
} Sheet;

typedef struct {
    const Import *import;
    LIST(Sheet) drawn; // buffers, then the cube map, then the image
    const TextFile *common;
} Export;

// The API and the site itself spell some keys differently.
static const char *text_of(const json_t *object, const char *key, const char *other_key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : other_key ? text_of(object, other_key, nullptr) : "";
}

static bool is_of_type(const json_t *object, const char *type) {
    return g_str_equal(text_of(object, "type", "ctype"), type);
}

bool is_shadertoy_export(const Import *import) {
    return g_str_has_suffix(import->file->path, ".json") ||
           text_has(import->file->text, "\\A[\\s[]*\\{\\s*\"");
}

static json_t *find_shader(const Import *import) {
    json_error_t error;
    json_t *json = arena_own(import->arena, json_loads(import->file->text, 0, &error),
                             (GDestroyNotify)json_delete);
    Location file = {import->file, 0, 0};
    if (!json) {
        // An export is often one very long line, which is no use to print.
        log_error(import->log, (Location){&(TextFile){.path = import->file->path}, error.line, 0},
                  "this is not valid JSON: %s", error.text);
        return nullptr;
    }
    json_t *all = json_is_array(json) ? json : json_object_get(json, "shaders");
    if (json_array_size(all) > 1) {
        log_error(import->log, file, "the file holds %zu shaders; export one on its own",
                  json_array_size(all));
        return nullptr;
    }
    json_t *one = all ? json_array_get(all, 0) : json;
    json_t *shader = json_object_get(one, "Shader") ? json_object_get(one, "Shader") : one;
    if (json_is_array(json_object_get(shader, "renderpass")))
        return shader;
    const char *refusal = import_words(import, one, "Error");
    log_error(import->log, file, "this is not a Shadertoy export: %s",
              *refusal ? refusal : "it has no \"renderpass\"");
    return nullptr;
}

static const TextFile *read_code(const Import *import, const json_t *pass, const char *name) {
    const char *code = text_of(pass, "code", nullptr);
    const char *path = arena_format(import->arena, "%s (%s)", import->file->path, name);
    return file_from_text(import->arena, path, code, strlen(code), import->log);
}

// Takes the passes of a type in the order of their letters. One with no letter has its place.
static void take_passes(Export *export, const json_t *passes, const char *type, const char *title) {
    Arena *arena = export->import->arena;
    for (int letter = 'A'; letter <= 'D'; letter++) {
        char place = 'A';
        size_t i;
        json_t *pass;
        json_array_foreach(passes, i, pass) {
            if (!is_of_type(pass, type))
                continue;
            const char *own = text_find(arena, text_of(pass, "name", nullptr), " ([A-D])$", 1);
            const char *name = arena_format(arena, "%s %c", title, letter);
            if ((own ? *own : place) == letter)
                PUSH(arena, export->drawn,
                     (Sheet){pass, name, read_code(export->import, pass, name)});
            place++;
        }
    }
}

static json_t *find_pass(const json_t *passes, const char *type) {
    size_t i;
    json_t *pass;
    json_array_foreach(passes, i, pass) {
        if (is_of_type(pass, type))
            return pass;
    }
    return nullptr;
}

static const Sheet *find_drawn(const Export *export, const json_t *input, const char *path) {
    Arena *arena = export->import->arena;
    const char *digit = text_find(arena, path, "/buffer0([0-3])", 1);
    const char *name = digit ? arena_format(arena, "Buffer %c", 'A' + *digit - '0')
                       : strstr(path, "/cubemap00") ? "Cube A"
                                                    : "";
    EACH (sheet, export->drawn) {
        json_t *output = json_array_get(json_object_get(sheet->json, "outputs"), 0);
        bool has_id = json_equal(json_object_get(output, "id"), json_object_get(input, "id"));
        if (g_str_equal(text_of(sheet->json, "type", nullptr), text_of(input, "type", "ctype")) &&
            (has_id || g_str_equal(sheet->name, name)))
            return sheet;
    }
    return nullptr;
}

static const char *image_source(Arena *arena, const char *path, bool is_upright) {
    for (size_t i = 0; i < G_N_ELEMENTS(STOCK_IMAGES); i++) {
        const char *source = STOCK_IMAGES[i].source;
        if (text_has(path, STOCK_IMAGES[i].pattern))
            return i == 0 && is_upright ? "flipped-noise" : source;
    }
    const char *address = text_find(arena, path, "^(https?:/)?/[!-~]+", 0);
    return arena_format(arena, "%s%s%s", address && *address == 'h' ? "" : SITE,
                        address ? address : "", is_upright ? "" : " flip");
}

static const char *input_source(const Export *export, const json_t *input, bool is_upright) {
    Arena *arena = export->import->arena;
    const char *path = text_of(input, "filepath", "src");
    const Sheet *drawn = find_drawn(export, input, path);
    if (drawn)
        return arena_format(arena, "(%s)", drawn->name);
    if (is_of_type(input, "buffer") || strstr(path, "/cubemap00"))
        return "black";
    if (is_of_type(input, "keyboard"))
        return "keyboard";
    if (text_has(text_of(input, "type", "ctype"), "^(music|mic)"))
        return "silence";
    return image_source(arena, path, is_upright);
}

static const char *input_value(const Export *export, const json_t *input) {
    Arena *arena = export->import->arena;
    json_t *sampler = json_object_get(input, "sampler");
    bool is_upright = !json_is_false(json_object_get(sampler, "vflip")) &&
                      !g_str_equal(text_of(sampler, "vflip", nullptr), "false");
    const char *filter =
        text_find(arena, text_of(sampler, "filter", nullptr), "^(mipmap|nearest)$", 0);
    bool repeats = g_str_equal(text_of(sampler, "wrap", nullptr), "repeat");
    return arena_format(arena, "%s %s %s", input_source(export, input, is_upright),
                        filter ? filter : "linear", repeats ? "repeat" : "clamp");
}

static const json_t *find_input(const Sheet *sheet, int channel) {
    size_t i;
    json_t *input;
    json_array_foreach(json_object_get(sheet->json, "inputs"), i, input) {
        if (json_number_value(json_object_get(input, "channel")) == channel)
            return input;
    }
    return nullptr;
}

static bool check_inputs(const Import *import, const Sheet *sheet) {
    size_t i;
    json_t *input;
    json_array_foreach(json_object_get(sheet->json, "inputs"), i, input) {
        const json_t *channel = json_object_get(input, "channel");
        if (!json_is_integer(channel) || (size_t)json_integer_value(channel) >= CHANNELS)
            return log_error(import->log, (Location){sheet->file, 0, 0},
                             "an input's \"channel\" must be a number from 0 to %d", CHANNELS - 1);
        if (!text_has(text_of(input, "type", "ctype"), INPUT_TYPES))
            return log_error(import->log, (Location){sheet->file, 0, 0},
                             "the input of iChannel%d has a type that Shadertoy does not",
                             (int)json_integer_value(channel));
    }
    return true;
}

static Tab *add_tab(const Export *export, const Sheet *sheet) {
    const Import *import = export->import;
    Tab *tab = import_add_tab(import, sheet->name);
    tab->file = sheet->file;
    GString *declarations = arena_text(import->arena);
    for (int i = 0; i < CHANNELS; i++) {
        const json_t *input = find_input(sheet, i);
        const char *name = arena_format(import->arena, "iChannel%d", i);
        const char *type = is_of_type(input, "cubemap")  ? "samplerCube"
                           : is_of_type(input, "volume") ? "sampler3D"
                                                         : "sampler2D";
        g_string_append_printf(declarations, "uniform %s %s;\n", type, name);
        import_add_channel(
            import, tab,
            (Channel){name, input ? input_value(export, input) : "black", {sheet->file, 0, 0}});
    }
    import_add_text(import, tab, declarations->str);
    if (export->common)
        import_add_part(import, tab, export->common);
    import_add_part(import, tab, sheet->file);
    tab->keeps_discarded = !is_of_type(sheet->json, "image");
    if (is_of_type(sheet->json, "cubemap"))
        import_as_cube(import, tab);
    return tab;
}

// Shadertoy's terms give a shader their own licence unless its author names another at the top.
static const char *credit(const Export *export, const json_t *info, const TextFile *image) {
    const Import *import = export->import;
    Arena *arena = import->arena;
    const char *title = import_words(import, info, "name"),
               *author = import_words(import, info, "username");
    const char *id = import_words(import, info, "id");
    GString *notice = arena_text(arena), *remarks = arena_text(arena);
    g_string_printf(notice, "\"%s\" by %s", *title ? title : "Untitled",
                    *author ? author : "an unknown author");
    if (*id)
        g_string_append_printf(notice, ", %s/view/%s", SITE, id);
    const TextFile *files[] = {image, export->common};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *remark = files[i] ? source_notice(arena, files[i], false) : nullptr;
        if (remark)
            g_string_append_printf(remarks, "\n\n%s", remark);
    }

    bool names_licence =
        text_has(remarks->str, "(?i)licen[cs]e|\\bCC0\\b|\\bCC[ -]BY|public domain");
    if (!names_licence)
        g_string_append(notice, "\nLicence: CC BY-NC-SA 3.0, Shadertoy's default");
    if (!names_licence || text_has(remarks->str, "(?i)non-?commercial|BY-NC"))
        log_note(
            import->log, IN_FILE(import->file->path),
            "the licence is %s, which is non-commercial: ask %s before using it for a business",
            names_licence ? "its author's choice" : "Shadertoy's default, CC BY-NC-SA 3.0",
            *author ? author : "the author");
    return g_string_append(notice, remarks->str)->str;
}

bool import_shadertoy(const Import *import) {
    json_t *shader = find_shader(import);
    if (!shader)
        return false;
    json_t *passes = json_object_get(shader, "renderpass");
    json_t *image = find_pass(passes, "image"), *common = find_pass(passes, "common");
    if (json_array_size(passes) > LIMIT_PASSES)
        return log_error(import->log, IN_FILE(import->file->path),
                         "the export has more than the limit of %d tabs", LIMIT_PASSES);
    if (!image)
        return log_error(import->log, IN_FILE(import->file->path), "the export has no Image tab");
    if (find_pass(passes, "sound"))
        log_note(import->log, IN_FILE(import->file->path), "the Sound tab is left out");

    Export export = {import, {}, common ? read_code(import, common, "Common") : nullptr};
    take_passes(&export, passes, "buffer", "Buffer");
    take_passes(&export, passes, "cubemap", "Cube");
    PUSH(import->arena, export.drawn, (Sheet){image, "Image", read_code(import, image, "Image")});
    Tab *tab = nullptr;
    EACH (sheet, export.drawn) {
        if (!sheet->file || (common && !export.common) || !check_inputs(import, sheet))
            return false;
        tab = add_tab(&export, sheet);
    }
    tab->alpha = ALPHA_IGNORED;
    tab->notice = credit(&export, json_object_get(shader, "info"), tab->file);
    return true;
}
