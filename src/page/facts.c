// The constants through which the runtime knows an effect; web/runtime/effect.d.ts lists them.
#include "base/assets.h"
#include "ir/passes.h"
#include "output/template.h"
#include "page/effect.h"
#include "page/page_program.h"
#include "page/passes/modules.h"
#include "rewrite/hoist.h"

constexpr int FADE_MS = 300;
constexpr int LOSSLESS_PIXELS =
    512 * 512; // up to this, a texture may well be data rather than a picture

typedef struct {
    Arena *arena;
    GString *text;
} Facts;

static void define_code(Facts *facts, const char *name, const char *code) {
    g_string_append_printf(facts->text, "export const %s = %s;\n", name, code);
}

static void define(Facts *facts, const char *name, json_t *value) {
    define_code(facts, name, escape_json(facts->arena, value));
}

static void define_text(Facts *facts, const char *name, const char *text) {
    g_string_append_c(facts->text, '\n');
    define_code(facts, name, escape_literal(facts->arena, text));
}

// An asset's first line describes the file, and is not worth shipping.
static const char *after_heading(const char *text) {
    return strchr(text, '\n') + 1;
}

static json_t *lanes_json(const float *lanes, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_real(lanes[i]));
    return array;
}

// By reach, and then for a page that has gone past them all.
static json_t *frame_times_json(const Plan *plan) {
    json_t *times = json_array();
    for (Reach reach = REACH_DEFAULTS; reach <= REACH_COUNT; reach++) {
        int rate = reach < REACH_COUNT ? plan->frame_rates[reach] : 0;
        json_array_append_new(times, json_integer(rate ? 1000 / rate : 0));
    }
    return times;
}

static json_t *rules_json(const Plan *plan) {
    json_t *rules = json_array();
    EACH (rule, plan->rules) {
        json_t *item = json_pack("{si si si}", "side", rule->side, "reach", (int)rule->reach,
                                 "cell", plan->passes ? 1 : rule->step);
        if (plan->passes) {
            json_object_set_new(item, "step", json_integer(rule->step));
            json_object_set_new(item, "tolerance", json_real(rule->tolerance));
        }
        json_array_append_new(rules, item);
    }
    return rules;
}

static json_t *parameter_json(const Effect *effect, const Node *node) {
    const Uniform *uniform = node->uniform;
    int lanes = node->type->count;
    json_t *item =
        json_pack("{ss si so so}", "name", node->name, "offset",
                  page_offset(effect->arena, effect->plan->program, node), "light",
                  lanes_json(uniform->light, lanes), "dark", lanes_json(uniform->dark, lanes));
    float low, high;
    if (plan_span(uniform, &low, &high)) {
        json_object_set_new(item, "reach", json_integer(parameter_reach(uniform)));
        json_object_set_new(item, "low", json_real(low));
        json_object_set_new(item, "high", json_real(high));
    }
    if (is_reserved_attribute(node->name))
        json_object_set_new(item, "isReserved", json_true());
    return item;
}

static void define_parameters(Facts *facts, const Effect *effect, NodeList parameters) {
    GString *list = g_string_append(arena_text(facts->arena), "[\n");
    EACH (node, parameters) {
        const char *item = escape_json(facts->arena, parameter_json(effect, *node));
        g_string_append_printf(list, "  %s,\n", item);
    }
    define_code(facts, "PARAMETERS", g_string_append_c(list, ']')->str);
}

static void define_inputs(Facts *facts, const Program *program) {
    static const struct {
        Input input;
        const char *key;
    } POINTER_INPUTS[] = {
        {INPUT_POINTER, "pointer"}, {INPUT_PRESENCE, "presence"}, {INPUT_MOUSE, "mouse"}};

    json_t *pointer = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(POINTER_INPUTS); i++) {
        Input input = POINTER_INPUTS[i].input;
        if (!ir_uses_input(program, input))
            continue;
        int offset = page_offset(facts->arena, program, ir_find_input(program, input));
        json_object_set_new(pointer, POINTER_INPUTS[i].key, json_integer(offset));
    }
    if (json_object_size(pointer)) {
        bool is_from_bottom = program->origin == ORIGIN_BOTTOM_LEFT;
        json_object_set_new(pointer, "isFromBottom", json_boolean(is_from_bottom));
        define(facts, "POINTER", json_incref(pointer));
    }
    json_decref(pointer);

    if (ir_uses_input(program, INPUT_DATE)) {
        int offset = page_offset(facts->arena, program, ir_find_input(program, INPUT_DATE));
        define(facts, "DATE_OFFSET", json_integer(offset));
    }
}

static Encoding texture_format(Image image) {
    size_t pixels = (size_t)image.width * image.height;
    bool is_lossless = pixels <= LOSSLESS_PIXELS;
    for (size_t i = 0; i < pixels && !is_lossless; i++)
        is_lossless = image.rgba[i * 4 + 3] < 255;
    return is_lossless ? (Encoding){.format = IMAGE_PNG} : (Encoding){IMAGE_JPEG, .quality = 95};
}

static bool define_textures(Facts *facts, const Program *program, Log *log) {
    static const char *const FILTERS[] = {"mipmap", "linear", "nearest"};
    static const char *const WRAPS[] = {"repeat", "clamp", "mirror"};
    json_t *textures = json_array();
    EACH (node, program->textures) {
        const Texture *texture = (*node)->texture;
        GBytes *file =
            image_encode(facts->arena, texture->image, texture_format(texture->image), log);
        if (!file) {
            json_decref(textures);
            return false;
        }
        g_autofree char *base64 =
            g_base64_encode(g_bytes_get_data(file, nullptr), g_bytes_get_size(file));
        json_array_append_new(textures,
                              json_pack("{ss ss ss sb ss}", "name", (*node)->name, "filter",
                                        FILTERS[texture->filter], "wrap", WRAPS[texture->wrap],
                                        "isBottomUp", texture->bottom_up, "file", base64));
    }
    define(facts, "TEXTURES", textures);
    return true;
}

static void define_shadow_css(Facts *facts, NodeList parameters) {
    GString *watched = arena_text(facts->arena);
    EACH (node, parameters)
        g_string_append_printf(watched, ", --scrim-own-%s", (*node)->name);
    const char *css =
        TEMPLATE(facts->arena, "web/runtime/templates/shadow.css", {"watched", watched->str});
    define_text(facts, "SHADOW_CSS", after_heading(css));
}

static void define_stages(Facts *facts, const Plan *plan, Language language, const char *suffix) {
    Arena *arena = facts->arena;
    PageStage stage = {.language = language, .is_final = true, .has_grid = true};
    PageShaders shaders =
        page_shaders(arena, page_program(arena, plan->program, stage), language, plan->hoists);
    define_text(facts, arena_format(arena, "VERTEX_%s", suffix), shaders.vertex);
    define_text(facts, arena_format(arena, "FRAGMENT_%s", suffix), shaders.fragment);
}

// Passes bring shaders of their own.
static void define_shaders(Facts *facts, const Effect *effect) {
    const Plan *plan = effect->plan;
    if (effect->target != SCRIM_TARGET_WEBGPU && !plan->passes)
        define_stages(facts, plan, LANGUAGE_GLSL, "GLSL");
    if (effect->target != SCRIM_TARGET_WEBGL && !plan->passes)
        define_stages(facts, plan, LANGUAGE_WGSL, "WGSL");
    if (effect->target != SCRIM_TARGET_WEBGL && plan->program->textures.count) {
        const Program *cover = hoist_nothing(facts->arena, ORIGIN_TOP_LEFT);
        define_text(facts, "COVER_WGSL",
                    write_shader(facts->arena, cover, (WriteOptions){.language = LANGUAGE_WGSL}));
        define_text(facts, "MIPMAP_WGSL", asset_text("web/runtime/mipmap.wgsl"));
    }
}

const char *effect_facts(const Effect *effect, Log *log) {
    Arena *arena = effect->arena;
    const Plan *plan = effect->plan;
    const Program *program = plan->program;
    NodeList parameters = effect_parameters(effect);

    Facts facts = {arena, g_string_append(arena_text(arena), "// The effect.\n")};
    int rule_floats = plan->passes ? PASSES_BLOCK_FLOATS : 0;
    define(&facts, "BLOCK_FLOATS",
           json_integer(page_offset(arena, program, nullptr) + rule_floats));
    define(&facts, "USES_TIME", json_boolean(effect_moves(effect)));
    // A poster cannot stay under a picture that shows it through.
    define(&facts, "FADE_MS", json_integer(ir_hides_backdrop(program) ? FADE_MS : 0));
    define(&facts, "FRAME_MS", frame_times_json(plan));
    define(&facts, "WIDEST_ASPECT", json_integer(PLAN_WIDEST_ASPECT));
    define(&facts, "TAG", json_sprintf("scrim-%s", effect->name));
    define(&facts, "RULES", rules_json(plan));
    define_inputs(&facts, program);
    if (parameters.count)
        define_parameters(&facts, effect, parameters);
    define_shadow_css(&facts, parameters);
    define_shaders(&facts, effect);
    if (program->textures.count && !define_textures(&facts, program, log))
        return nullptr;
    return facts.text->str;
}
