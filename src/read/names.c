#include "read/names.h"

#include <string.h>

#include "base/suggest.h"
#include "read/parameter.h"
#include "read/role.h"
#include "read/texture.h"

static const Name *find_name(const Names *names, const char *text) {
    EACH (name, names->taken) {
        if (g_str_equal(name->node->name, text))
            return name;
    }
    return nullptr;
}

static bool are_same_parameter(const Node *first, const Node *second) {
    const Uniform *a = first->uniform, *b = second->uniform;
    bool has_same_default = true;
    for (int lane = 0; lane < first->type->count; lane++)
        has_same_default &= a->light[lane] == b->light[lane] && a->dark[lane] == b->dark[lane];
    return first->type == second->type && a->declared == b->declared &&
           (has_same_default || !a->has_default || !b->has_default);
}

static bool can_share(const Name *name, const Node *node, const char *declared) {
    if (name->node->op != node->op)
        return false;
    return declared ? g_str_equal(name->declared, declared) : are_same_parameter(name->node, node);
}

// Gives the node the first name that is free or that it can share, and returns that name's holder.
static Node *take_name(Names *names, Node *node, const char *declared, const char *prefix) {
    const Name *holder;
    while ((holder = find_name(names, node->name)) && !can_share(holder, node, declared))
        node->name = arena_format(names->arena, "%s_%s", prefix, node->name);
    if (holder)
        return holder->node;
    PUSH(names->arena, names->taken, (Name){node, declared});
    return node;
}

void names_add_parameter(Names *names, Node *parameter, const char *prefix) {
    Node *holder = take_name(names, parameter, nullptr, prefix);
    if (holder == parameter)
        PUSH(names->arena, names->parameters, parameter);
    else if (!holder->uniform->has_default)
        *holder->uniform = *parameter->uniform;
    parameter->uniform = holder->uniform;
}

typedef struct {
    const char *key, *value; // the value is nullptr where there is no =
} KeyValue;

static KeyValue split(Arena *arena, const char *setting) {
    size_t length = strcspn(setting, "=");
    return (KeyValue){g_strstrip(arena_string(arena, setting, length)),
                      setting[length] ? g_strstrip(arena_format(arena, "%s", setting + length + 1))
                                      : nullptr};
}

static const char *describe(Arena *arena, const Program *program, const Texture *texture) {
    bool is_upright = texture->bottom_up == (program->origin == ORIGIN_BOTTOM_LEFT);
    return arena_format(arena, "%d %d %s", texture->kind, is_upright,
                        texture->source ? texture->source : "");
}

void names_add_texture(Names *names, Program *program, Node *node, const char *prefix) {
    Texture *texture = node->texture;
    bool is_bare = !texture->source;
    take_name(names, node, describe(names->arena, program, texture), prefix);
    for (const char *const *each = names->settings; each && *each; each++) {
        KeyValue setting = split(names->arena, *each);
        if (setting.value && g_str_equal(setting.key, node->name))
            texture_parse(program, node, setting.value, nullptr);
    }

    // With `--set iChannel0=scene.frag`, the scene's own iChannel0 is another texture.
    if (is_bare && texture_holds_shader(texture))
        ((Name *)find_name(names, node->name))->declared = describe(names->arena, program, texture);

    // Its first name stays taken, by a copy, so that a setting of that name is known.
    if (g_strcmp0(texture->source, "picture") == 0 && texture->role == ROLE_IMAGE) {
        ((Name *)find_name(names, node->name))->node = arena_copy(names->arena, node, sizeof *node);
        node->name = "picture";
        texture->source = nullptr;
        role_assign(node);
        names_add_texture(names, program, node, prefix);
    }
}

static bool refuse_key(const Names *names, const char *key, Location where, Log *log) {
    if (!names->taken.count)
        return log_error(log, where, "cannot set %s: the shader has no parameters", key);
    const char **all = NEW_ARRAY(names->arena, const char *, names->taken.count + 1);
    for (int i = 0; i < names->taken.count; i++)
        all[i] = names->taken.items[i].node->name;
    return log_error(log, where, "there is no parameter %s among %s%s", key,
                     arena_take(names->arena, g_strjoinv(", ", (char **)all)),
                     suggest(names->arena, key, all));
}

bool names_set(const Names *names, const char *const *settings, Location where, Log *log) {
    for (; *settings; settings++) {
        KeyValue setting = split(names->arena, *settings);
        if (!setting.value)
            return log_error(log, where, "the setting '%s' is not KEY=VALUE", *settings);
        const Name *name = find_name(names, setting.key);
        if (!name)
            return refuse_key(names, setting.key, where, log);
        if (name->node->op != OP_UNIFORM)
            continue;
        if (!parameter_parse(name->node, setting.value, where, log))
            return false;
        name->node->uniform->is_set = true;
    }
    return true;
}
