#include "read/texture.h"

#include <string.h>

#include "base/limits.h"
#include "read/role.h"
#include "read/source.h"

typedef struct {
    const char *name;
    int side;
    bool is_gray;
} Noise;

static const Noise NOISES[] = {
    {"noise", 256, false},
    {"gray-noise", 256, true},
    {"small-noise", 64, false},
    {"small-gray-noise", 64, true},
};

static const Noise *find_noise(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(NOISES); i++) {
        if (g_str_equal(NOISES[i].name, name))
            return &NOISES[i];
    }
    return nullptr;
}

static uint8_t random_byte(const Noise *noise, int x, int y, int channel) {
    uint32_t hash =
        ((unsigned)x % noise->side + (unsigned)y % noise->side * 256 + channel * 65536 + 1) *
        0x9e3779b1u;
    hash = (hash ^ hash >> 15) * 0x85ebca6bu;
    return (uint8_t)((hash ^ hash >> 13) * 0xc2b2ae35u >> 24);
}

// Green is red moved by (37, 17), and alpha is blue moved likewise: Shadertoy's authors count on
// that to get two slices of 3D noise from one look-up.
static Image noise_image(Arena *arena, const Noise *noise, bool bottom_up) {
    Image image = image_new(arena, noise->side, noise->side);
    uint8_t *byte = image.rgba;
    for (int row = 0; row < noise->side; row++) {
        int y = bottom_up ? noise->side - 1 - row : row;
        for (int x = 0; x < noise->side; x++) {
            for (int channel = 0; channel < 4; channel++) {
                int moved = channel % 2;
                if (noise->is_gray)
                    *byte++ = channel == 3 ? 255 : random_byte(noise, x, y, 0);
                else
                    *byte++ = random_byte(noise, x - 37 * moved, y - 17 * moved, channel / 2);
            }
        }
    }
    return image;
}

static bool take_option(Texture *texture, const char *word, bool *flip) {
    static const char *const FILTERS[] = {
        [FILTER_MIPMAP] = "mipmap", [FILTER_LINEAR] = "linear", [FILTER_NEAREST] = "nearest"};
    static const char *const WRAPS[] = {
        [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror"};
    for (int i = 0; i < 3; i++) {
        if (g_str_equal(word, FILTERS[i])) {
            texture->filter = i;
            return true;
        }
        if (g_str_equal(word, WRAPS[i])) {
            texture->wrap = i;
            return true;
        }
    }
    *flip |= g_str_equal(word, "flip");
    return g_str_equal(word, "flip");
}

// Options are taken from the end, so that the path may hold spaces.
void texture_parse(Program *program, Node *node, const char *text, const TextFile *beside) {
    Texture *texture = node->texture;
    char *source = g_strstrip(arena_format(program->arena, "%s", text));
    bool flip = false;
    while (*source) {
        char *word = strrchr(source, ' ') ? strrchr(source, ' ') + 1 : source;
        if (!take_option(texture, word, &flip) && !role_take_option(texture, word))
            break;
        *word = '\0';
        g_strchomp(source);
    }
    if (flip)
        texture->bottom_up = program->origin == ORIGIN_TOP_LEFT;
    if (*source)
        texture->source =
            beside && !find_noise(source) ? source_beside(program->arena, beside, source) : source;
}

bool textures_load(Program *program, Log *log) {
    if (program->textures.count > LIMIT_TEXTURES)
        return log_error(log, program->textures.items[LIMIT_TEXTURES]->where,
                         "the shader uses more than the limit of %d textures", LIMIT_TEXTURES);
    EACH (node, program->textures) {
        Texture *texture = (*node)->texture;
        if (texture->role != ROLE_IMAGE) {
            if (!role_load(program->arena, texture, log))
                return false;
            continue;
        }
        if (!texture->source) {
            texture->source = NOISES[0].name;
            log_note(log, (*node)->where,
                     "%s shows built-in noise; give it an image with --set %s=FILE", (*node)->name,
                     (*node)->name);
        }
        const Noise *noise = find_noise(texture->source);
        if (noise)
            texture->image = noise_image(program->arena, noise, texture->bottom_up);
        else if (!image_load(program->arena, texture->source, LIMIT_TEXTURE_SIDE, &texture->image,
                             log))
            return false;
    }
    return true;
}
