// A cube map is held as a flat texture, so that nothing after the readers need know of it.
// Its faces are +X, -X, +Y, -Y, +Z and -Z, in rows from v = 0; solid.wgsl looks them up.
#pragma once

#include "base/image.h"
#include "read/source.h"

constexpr int CUBE_COLUMNS = 3;
constexpr int CUBE_ROWS = 2;

// Of a cube map that a shader draws, as on Shadertoy. A larger image is scaled down to it.
constexpr int CUBE_SIDE = 1024;

// A panorama twice as wide as it is high is wrapped around. Any other image goes on every face.
Image cube_of_image(Arena *arena, Image image);

// Six files, as "sky_{}.jpg" or a sky.jpg with sky_1.jpg beside it stands for; or else the one.
bool cube_load(Arena *arena, const char *path, Search *search, Image *cube, Log *log);
