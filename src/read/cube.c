#include "read/cube.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "read/pattern.h"

constexpr int FACES = CUBE_COLUMNS * CUBE_ROWS;

// From a place on a face to one in a panorama, each from 0 to 1.
static void find_in_panorama(int face, double place[2]) {
    double s = 2 * place[0] - 1, t = 2 * place[1] - 1;
    const double rays[FACES][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                   {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    const double *ray = rays[face];
    place[0] = 0.5 + atan2(ray[0], ray[2]) / (2 * G_PI);
    place[1] = 0.5 - atan2(ray[1], hypot(ray[0], ray[2])) / G_PI;
}

static const uint8_t *texel_at(Image image, const double place[2]) {
    int x = MIN((int)(place[0] * image.width), image.width - 1);
    int y = MIN((int)(place[1] * image.height), image.height - 1);
    return image.rgba + ((size_t)y * image.width + x) * 4;
}

// The side is a power of two, so that mipmaps keep the faces apart.
static Image join_faces(Arena *arena, const Image faces[FACES], bool is_panorama) {
    int side = 1, most = MIN(faces[0].height >> is_panorama, CUBE_SIDE);
    while (side * 2 <= most)
        side *= 2;
    Image cube = image_new(arena, CUBE_COLUMNS * side, CUBE_ROWS * side);
    uint8_t *texel = cube.rgba;
    for (int y = 0; y < cube.height; y++) {
        for (int x = 0; x < cube.width; x++, texel += 4) {
            int face = y / side * CUBE_COLUMNS + x / side;
            double place[2] = {(x % side + 0.5) / side, (y % side + 0.5) / side};
            if (is_panorama)
                find_in_panorama(face, place);
            memcpy(texel, texel_at(faces[face], place), 4);
        }
    }
    return cube;
}

Image cube_of_image(Arena *arena, Image image) {
    return join_faces(arena, (Image[]){image, image, image, image, image, image},
                      image.width == 2 * image.height);
}

static const char *face_path(Arena *arena, const char *path, int naming, int face) {
    static const char *const NAMES[][FACES] = {
        {"px", "nx", "py", "ny", "pz", "nz"},
        {"posx", "negx", "posy", "negy", "posz", "negz"},
        {"e", "w", "u", "d", "n", "s"},
        {"east", "west", "up", "down", "north", "south"},
    };
    if (naming == G_N_ELEMENTS(NAMES))
        return nullptr;
    if (strstr(path, "{}"))
        return text_replace(arena, path, "\\{\\}", NAMES[naming][face]);
    const char *dot = strrchr(path, '.');
    return face && dot ? arena_format(arena, "%.*s_%d%s", (int)(dot - path), path, face, dot)
                       : path;
}

bool cube_load(Arena *arena, const char *path, Search *search, Image *cube, Log *log) {
    int naming = 0;
    const char *second;
    while ((second = face_path(arena, path, naming, 1)) && !source_exists(second))
        naming++;

    Image faces[FACES];
    for (int face = 0; face < (second ? FACES : 1); face++) {
        const char *file = source_note(search, face_path(arena, path, second ? naming : 0, face));
        if (!image_load(arena, file, second ? CUBE_SIDE : LIMIT_TEXTURE_SIDE, &faces[face], log))
            return false;
    }
    *cube = second ? join_faces(arena, faces, false) : cube_of_image(arena, faces[0]);
    return true;
}
