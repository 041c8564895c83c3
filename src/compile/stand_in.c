#include "compile/stand_in.h"

#include <math.h>

#include "base/limits.h"
#include "compile/distance.h"
#include "compile/shader.h"
#include "cpu/renderer.h"
#include "ir/copy.h"

// A distance changes slowly, so a large picture needs no more texels of it than this on a side.
constexpr int LARGEST_SHAPE = 2048;

// Effects are drawn for screens: over a camera's whole width, a pattern's pitch would be lost.
constexpr int LARGEST_PHOTO = 1920;

// The size of scrim's own drawings as files.
constexpr int OWN_WIDTH = 1440;
constexpr int OWN_HEIGHT = 960;

bool has_stand_in(const Texture *texture) {
    return texture->role != ROLE_IMAGE && (texture->source || !texture->is_optional);
}

const Texture *find_stand_in(const Graph *graph, Role role) {
    EACH (pass, graph->passes) {
        EACH (node, pass->program->textures) {
            if ((*node)->texture->role == role && has_stand_in((*node)->texture))
                return (*node)->texture;
        }
    }
    return nullptr;
}

static const char *shader_for(const Texture *texture) {
    if (texture->role == ROLE_PICTURE)
        return texture->source ? "scrim:effects/stand-ins/cover.frag"
                               : "scrim:effects/stand-ins/lake.frag";
    return texture->source ? "scrim:effects/stand-ins/middle.frag"
                           : "scrim:effects/stand-ins/word.frag";
}

static Image premultiplied(Arena *arena, Image straight) {
    Image image = image_new(arena, straight.width, straight.height);
    for (size_t i = 0; i < image_bytes(image); i++)
        image.rgba[i] = (straight.rgba[i] * (i % 4 == 3 ? 255 : straight.rgba[i | 3]) + 127) / 255;
    return image;
}

// The stand-in as an element of that size shows it, premultiplied: a picture covers it, and a shape
// stands in its middle.
static bool stand_in_draw(const Texture *texture, Image image, Log *log) {
    g_autoptr(ScrimShader) shader =
        scrim_shader_open(shader_for(texture), &(ScrimShaderOptions){.exact = true}, log);
    if (!shader)
        return false;
    const Program *program = graph_main_pass(shader->graph)->program;
    EACH (file, program->textures)
        (*file)->texture->image = premultiplied(shader->arena, texture->stand_in);
    Renderer *renderer = renderer_new(shader->arena, program, KERNELS_BEST, log);
    Scene scene = {.width = image.width, .height = image.height};
    return renderer &&
           renderer_draw(renderer, &scene, lattice_over(&scene, image.width, image.height),
                         image.rgba, log);
}

// Scales a size down until its longer side is at most `largest`, and returns by how many times.
static float fit_within(int largest, int *width, int *height) {
    float times = fmaxf(1, (float)MAX(*width, *height) / largest);
    *width = MAX(2, (int)lroundf(*width / times));
    *height = MAX(2, (int)lroundf(*height / times));
    return times;
}

GBytes *stand_in_file(Arena *arena, const Texture *texture, Log *log) {
    Image image = texture->stand_in;
    if (!image.rgba) {
        image = image_new(arena, OWN_WIDTH, OWN_HEIGHT);
        if (!stand_in_draw(texture, image, log))
            return nullptr;
        image_unpremultiply(image);
    }
    return image_encode(arena, image, (Encoding){IMAGE_WEBP, .quality = 85, .effort = 2}, log);
}

void stand_in_size(const Graph *graph, int *width, int *height) {
    const Texture *picture = find_stand_in(graph, ROLE_PICTURE);
    if (!picture || !picture->source)
        return;
    *width = picture->stand_in.width;
    *height = picture->stand_in.height;
    fit_within(LARGEST_PHOTO, width, height);
}

static bool place(Arena *arena, Texture *texture, int width, int height, Log *log) {
    int largest = texture->role == ROLE_SHAPE ? LARGEST_SHAPE : LIMIT_TEXTURE_SIDE;
    float texel = fit_within(largest, &width, &height);
    texture->image = image_new(arena, width, height);
    if (!stand_in_draw(texture, texture->image, log))
        return false;
    if (texture->role == ROLE_SHAPE)
        texture->texels = distance_field(arena, texture->image, texel);
    return true;
}

static const Program *with_stand_ins(Arena *arena, const Program *program, int width, int height,
                                     Log *log) {
    const Program *shown = program;
    for (int i = 0; i < program->textures.count; i++) {
        if (!has_stand_in(program->textures.items[i]->texture))
            continue;
        if (shown == program)
            shown = ir_copy_program(arena, program);
        if (!place(arena, shown->textures.items[i]->texture, width, height, log))
            return nullptr;
    }
    return shown;
}

const Graph *graph_with_stand_ins(Arena *arena, const Graph *graph, int width, int height,
                                  Log *log) {
    Graph *shown = graph_copy(arena, graph);
    bool has_any = false;
    EACH (pass, shown->passes) {
        const Program *program = with_stand_ins(arena, pass->program, width, height, log);
        if (!program)
            return nullptr;
        has_any |= program != pass->program;
        pass->program = (Program *)program;
    }
    return has_any ? shown : graph;
}
