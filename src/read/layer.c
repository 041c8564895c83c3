#include "read/layer.h"

#include <string.h>

#include "host/host.h"
#include "ir/passes.h"
#include "read/adapt.h"
#include "read/bind.h"
#include "read/pattern.h"
#include "read/texture.h"

static Layer *picture_of(const Layer *layer) {
    return layer->siblings.items[layer->siblings.count - 1];
}

static Layer *find_file(const Layers *layers, const char *path) {
    const char *wanted = host_absolute_path(layers->arena, path);
    EACH (layer, layers->files) {
        if (g_str_equal(host_absolute_path(layers->arena, (*layer)->file->path), wanted))
            return *layer;
    }
    return nullptr;
}

static Layer *add_file(Layers *layers, const TextFile *file) {
    TabList tabs = {};
    if (!tabs_read(layers->arena, file, &tabs, layers->log))
        return nullptr;
    LayerList siblings = {};
    EACH (tab, tabs)
        PUSH(layers->arena, siblings,
             arena_copy(layers->arena, &(Layer){.tab = tab, .file = file}, sizeof(Layer)));
    EACH (layer, siblings)
        (*layer)->siblings = siblings;
    PUSH(layers->arena, layers->files, picture_of(siblings.items[0]));
    return picture_of(siblings.items[0]);
}

// Of several tabs that draw into one name, the last before the reader, or else the last of all.
static Layer *find_sibling(Arena *arena, Layer *reader, const char *bracketed) {
    Layer *found = nullptr;
    EACH (sibling, reader->siblings) {
        if (*sibling == reader && found)
            break;
        if (g_str_equal(arena_format(arena, "(%s)", (*sibling)->tab->name), bracketed))
            found = *sibling;
    }
    return found;
}

static Layer *find_layer(Layers *layers, Layer *reader, const Node *texture) {
    const char *source = texture->texture->source;
    if (g_str_equal(source, "self"))
        return reader;
    if (texture_holds_tab(texture->texture)) {
        Layer *sibling = find_sibling(layers->arena, reader, source);
        if (!sibling)
            log_error(layers->log, texture->where, "no pass of this file draws %s", texture->name);
        return sibling;
    }
    Layer *known = find_file(layers, source);
    if (known)
        return known;
    const TextFile *file = source_read(layers->arena, source_note(layers->search, source),
                                       texture->where, layers->log);
    return file ? add_file(layers, file) : nullptr;
}

static const Formula *renamed(Arena *arena, const Formula *formula, const char *from,
                              const char *to) {
    if (!formula_reads(formula, from))
        return formula;
    Formula *copy = arena_copy(arena, formula, sizeof *formula);
    copy->name = copy->name ? to : nullptr;
    for (int i = 0; i < FORMULAS[formula->op].arity; i++)
        copy->args[i] = renamed(arena, formula->args[i], from, to);
    return copy;
}

// Lower case and underscores, as the start of a name.
static const char *as_prefix(Arena *arena, const char *text) {
    char *prefix = g_strdelimit(arena_format(arena, "%s", source_slug(arena, text)), "-", '_');
    return g_ascii_isdigit(*prefix) ? arena_format(arena, "pass_%s", prefix) : prefix;
}

static bool add_names(Layers *layers, Layer *layer) {
    Arena *arena = layers->arena;
    Program *program = layer->program;
    const char *prefix = as_prefix(arena, source_stem(arena, layer->file->path));
    EACH (node, program->uniforms) {
        const char *declared = (*node)->name;
        if ((*node)->uniform->input != INPUT_PARAMETER || g_str_equal(declared, PICTURE_SIZE))
            continue;
        names_add_parameter(&layers->names, *node, prefix);
        for (int lane = 0; lane < 2; lane++)
            layer->sides[lane] = renamed(arena, layer->sides[lane], declared, (*node)->name);
        if (layers->names.parameters.count > LIMIT_PARAMETERS)
            return log_error(layers->log, (*node)->where,
                             "the passes have more than the limit of %d parameters in all",
                             LIMIT_PARAMETERS);
    }

    EACH (node, program->textures) {
        EACH (channel, layer->tab->channels) {
            if (!(*node)->texture->source && g_str_equal(channel->texture, (*node)->name)) {
                (*node)->where = channel->where;
                texture_parse(program, *node, channel->value, layer->file);
            }
        }
        if (!texture_holds_tab((*node)->texture))
            names_add_texture(&layers->names, program, *node, as_prefix(arena, layer->tab->name));
    }
    return true;
}

static bool compile(Layers *layers, Layer *layer) {
    const Tab *tab = layer->tab;
    layer->alpha = tab->alpha;
    layer->sides[0] = tab->width;
    layer->sides[1] = tab->height;
    const Source *source =
        source_join(layers->arena, tab->file, tab->parts, layers->search, layers->log);
    if (source)
        layer->program = read_raw(layers->arena, source, &layer->alpha, layers->log);
    if (!layer->program || !add_names(layers, layer))
        return false;
    if (tab->notice)
        layer->program->notice = tab->notice;
    adapt_cube_levels(layer->program);
    if (tab->keeps_discarded && ir_uses_op(layer->program, OP_DISCARD))
        adapt_discard(layer->program, tab->kind);
    return true;
}

static bool check_kind(const Layers *layers, const Node *texture, const Layer *drawn) {
    if (texture->texture->kind == drawn->tab->kind)
        return true;
    bool is_cube = drawn->tab->kind == TEXTURE_CUBE;
    return log_error(layers->log, texture->where, "%s must be a %s, since %s draws %s",
                     texture->name, is_cube ? "samplerCube" : "sampler2D", drawn->tab->file->path,
                     is_cube ? "a cube map" : "a flat picture");
}

static bool read_layer(Layers *layers, Layer *layer, Location asked_at) {
    if (layer->program)
        return true;
    if (layers->read.count == LIMIT_PASSES)
        return log_error(layers->log, asked_at, "the shader has more than the limit of %d passes",
                         LIMIT_PASSES);
    PUSH(layers->arena, layers->read, layer);
    if (!compile(layers, layer))
        return false;

    for (int i = 0; i < layer->program->textures.count; i++) {
        const Node *texture = layer->program->textures.items[i];
        if (!texture_holds_shader(texture->texture))
            continue;
        Layer *drawn = layer->reads[i] = find_layer(layers, layer, texture);
        if (!drawn || !check_kind(layers, texture, drawn) ||
            !read_layer(layers, drawn, texture->where))
            return false;
    }
    return true;
}

Layer *layers_read(Layers *layers, const TextFile *file) {
    Layer *picture = add_file(layers, file);
    if (picture && picture->tab->kind == TEXTURE_CUBE) {
        log_error(layers->log, (Location){file, 1, 0},
                  "mainCubemap draws a cube map, which another shader must read as a samplerCube");
        return nullptr;
    }
    return picture && read_layer(layers, picture, NOWHERE) ? picture : nullptr;
}

// The file's tabs, after the files of a line "// passes: a.frag, b.frag".
static LayerList stated_order(const Layers *layers, const Layer *layer) {
    Arena *arena = layers->arena;
    LayerList stated = {};
    const char *line = text_find(arena, layer->file->text, "^\\h*//\\h*passes:(.*)", 1);
    MatchList names = text_matches(arena, line ? line : "", "([^\\s,][^,]*?)\\s*(?:,|$)");
    EACH (name, names) {
        const char *path = source_beside(arena, layer->file, name->groups[1]);
        Layer *named = find_file(layers, path);
        if (named && named != layer)
            PUSH(arena, stated, named);
        if (layers->files.count > 1 && !source_exists(path))
            log_note(layers->log, IN_FILE(layer->file->path),
                     "the order of passes names %s, which is not there", path);
    }
    EACH (sibling, layer->siblings)
        PUSH(arena, stated, *sibling);
    return stated;
}

// Those in a stated order are all claimed at once, so that none is drawn early for another's sake.
static void place(const Layers *layers, Layer *layer, LayerList *order) {
    LayerList stated = stated_order(layers, layer), claimed = {};
    EACH (each, stated) {
        if ((*each)->program && !(*each)->is_claimed)
            PUSH(layers->arena, claimed, *each);
        (*each)->is_claimed = true;
    }
    EACH (each, claimed) {
        for (int i = 0; i < (*each)->program->textures.count; i++) {
            Layer *drawn = (*each)->reads[i];
            if (drawn && !drawn->is_claimed)
                place(layers, drawn, order);
        }
        (*each)->turn = order->count;
        PUSH(layers->arena, *order, *each);
    }
}

LayerList layers_order(Layers *layers) {
    LayerList order = {};
    place(layers, layers->read.items[0], &order);
    return order;
}
