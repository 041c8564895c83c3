#include "read/graph.h"

#include <string.h>

#include "ir/passes.h"
#include "read/adapt.h"
#include "read/cube.h"
#include "read/layer.h"
#include "read/texture.h"

// Whether any of `readers` reads the layer: at all, or as it was a step before.
static bool is_read(const Layer *layer, LayerList readers, bool from_step_before) {
    EACH (reader, readers) {
        for (size_t i = 0; i < G_N_ELEMENTS(layer->reads); i++) {
            if ((*reader)->reads[i] == layer &&
                (!from_step_before || (*reader)->turn <= layer->turn))
                return true;
        }
    }
    return false;
}

// Whether it reads what was drawn a step before, or is so read itself.
static bool takes_steps(const Layer *layer, LayerList order) {
    for (size_t i = 0; i < G_N_ELEMENTS(layer->reads); i++) {
        if (layer->reads[i] && layer->reads[i]->turn >= layer->turn)
            return true;
    }
    return is_read(layer, order, true);
}

// A built-in effect draws colours, which 16 bits hold. Another shader may draw any numbers.
static TexelFormat format_of(const Layer *layer, bool is_state) {
    bool is_colors = source_is_built_in(layer->file->path) && !is_state;
    int bits = layer->tab->bits ? layer->tab->bits : is_colors ? 16 : 32;
    return bits == 8 ? FORMAT_BYTES : bits == 16 ? FORMAT_HALVES : FORMAT_FLOATS;
}

static const char *free_name(const Graph *graph, const char *name) {
    EACH (target, graph->targets) {
        if (g_str_equal(target->name, name))
            return arena_format(graph->arena, "%s (%d)", name, graph->targets.count);
    }
    return name;
}

static const Formula *whole_pixels(Arena *arena, const Formula *side) {
    const Formula *most = formula_number(arena, LIMIT_PICTURE_SIDE);
    const Formula *held = FORMULA(arena, MIN, FORMULA(arena, FLOOR, side), most);
    return FORMULA(arena, MAX, held, formula_number(arena, 1));
}

static int add_target(Graph *graph, const Layer *layer, TexelFormat format) {
    Arena *arena = graph->arena;
    Target target = {free_name(graph, layer->tab->name), format, picture_side(arena, 0),
                     picture_side(arena, 1)};
    if (layer->sides[0]) {
        const char *size = arena_format(arena, "%s pass", target.name);
        graph_define(graph, (Variable){size,
                                       {whole_pixels(arena, layer->sides[0]),
                                        whole_pixels(arena, layer->sides[1])}});
        adapt_inputs(layer->program, graph, size);
        target.width = formula_value(arena, size, 0);
        target.height = formula_value(arena, size, 1);
    }
    if (layer->tab->kind == TEXTURE_CUBE) {
        target.width = FORMULA(arena, MULTIPLY, target.width, formula_number(arena, CUBE_COLUMNS));
        target.height = FORMULA(arena, MULTIPLY, target.height, formula_number(arena, CUBE_ROWS));
    }
    return graph_add_target(graph, target);
}

// The layer that is drawn Nth has target N + 1, so a read is known before its target is.
static void add_pass(Graph *graph, const Layer *layer, LayerList order, bool has_target) {
    Pass pass = {.program = layer->program};
    for (int i = 0; i < layer->program->textures.count; i++)
        pass.reads[i].target = layer->reads[i] ? layer->reads[i]->turn + 1 : CANVAS;
    bool is_state = takes_steps(layer, order);
    if (is_state) {
        pass.schedule = SCHEDULE_EACH_STEP;
        pass.repeats = layer->tab->repeats;
    }
    if (has_target)
        pass.target = add_target(graph, layer, format_of(layer, is_state));
    adapt_picture_size(layer->program);
    graph_insert_pass(graph, graph->passes.count, pass);
}

// Nothing can read the canvas, so a picture that is read has a target, which a last pass shows.
static void add_showing(Graph *graph, const Layer *picture) {
    Program *program = program_showing(graph->arena, graph->origin, "drawn", picture->sides[0]);
    adapt_alpha(program, picture->alpha);
    graph_insert_pass(graph, graph->passes.count,
                      (Pass){.program = program, .reads = {{.target = picture->turn + 1}}});
}

// Every author's notice goes into the output, the source's first.
static const char *join_notices(Arena *arena, LayerList layers) {
    GString *all = arena_text(arena);
    EACH (layer, layers) {
        const char *notice = g_steal_pointer(&(*layer)->program->notice);
        bool is_ours = layer != layers.items && source_is_built_in((*layer)->file->path);
        if (notice && !is_ours && !strstr(all->str, notice))
            g_string_append_printf(all, "%s%s", all->len ? "\n\n" : "", notice);
    }
    return all->len ? all->str : nullptr;
}

static bool is_on_canvas(const Layer *picture, LayerList order) {
    return !is_read(picture, order, false) && !picture->sides[0];
}

static Graph *build_graph(const Layers *layers, LayerList order) {
    const Layer *picture = layers->read.items[0];
    Graph *graph = graph_new(layers->arena, picture->program->origin);
    graph->parameters = layers->names.parameters;
    bool is_direct = is_on_canvas(picture, order);
    EACH (each, order) {
        adapt_origin((*each)->program, graph->origin);
        add_pass(graph, *each, order, *each != picture || !is_direct);
    }
    if (!is_direct)
        add_showing(graph, picture);
    const char *notice = join_notices(layers->arena, layers->read);
    graph_main_pass(graph)->program->notice = notice;
    return graph;
}

// A buffer's alpha may be data, so only a finished picture's is touched. That may leave a texture
// unused, and the reads that follow it move up.
static void finish_picture(Layer *layer) {
    NodeList before = {};
    EACH (texture, layer->program->textures)
        PUSH(layer->program->arena, before, *texture);
    adapt_alpha(layer->program, layer->alpha);
    int kept = 0;
    for (int i = 0; i < before.count; i++) {
        Layer *drawn = g_steal_pointer(&layer->reads[i]);
        if (kept < layer->program->textures.count &&
            layer->program->textures.items[kept] == before.items[i])
            layer->reads[kept++] = drawn;
    }
}

static bool check_repeats(const Layer *layer, Log *log) {
    LayerList itself = {.items = (Layer **)&layer, .count = 1};
    return !layer->tab->repeats || is_read(layer, itself, true) ||
           log_error(log, IN_FILE(layer->file->path), "a pass that repeats must read itself");
}

static bool set_parameters(const Layers *layers, Reading *reading) {
    Arena *arena = layers->arena;
    const Names *names = &layers->names;
    if (!presets_read(arena, reading->file, &names->parameters, &reading->presets, layers->log))
        return false;
    const char *const *settings = presets_apply(arena, &reading->presets, &names->parameters,
                                                names->settings, reading->file, layers->log);
    return settings && names_set(names, settings, IN_FILE(reading->file->path), layers->log);
}

bool read_graph(Arena *arena, const char *path, const ScrimShaderOptions *options, Reading *reading,
                Log *log) {
    *reading = (Reading){.search = {arena, options->include_folders, {}}};
    Layers layers = {.arena = arena, .log = log, .search = &reading->search};
    layers.names = (Names){.arena = arena, .settings = options->settings};
    reading->file = source_file(arena, source_note(layers.search, path), options->text, log);
    Layer *picture = reading->file ? layers_read(&layers, reading->file) : nullptr;
    if (!picture || !set_parameters(&layers, reading))
        return false;

    LayerList order = layers_order(&layers);
    NodeList loaded = {};
    EACH (each, layers.read) {
        Layer *layer = *each;
        bool is_finished = layer == picture ? is_on_canvas(layer, order)
                                            : layer->tab->alpha != ALPHA_PREMULTIPLIED &&
                                                  !is_read(layer, layer->siblings, false);
        if (is_finished)
            finish_picture(layer);
        if (!check_repeats(layer, log) ||
            !textures_load(layer->program, &loaded, layers.search, log))
            return false;
    }
    reading->graph = build_graph(&layers, order);
    return true;
}
