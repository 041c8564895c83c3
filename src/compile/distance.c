// Pixels at the edge find it between their centres. Two sweeps then hand the nearest such point
// from neighbour to neighbour, as in Danielsson's distance transform.
#include "compile/distance.h"

#include <math.h>

#include "read/role.h"

typedef struct {
    float x, y; // from a pixel to the nearest point of the edge that is known
} Offset;

typedef struct {
    Image image;
    Offset *offsets;
} Edges;

static float squared(Offset offset) {
    return offset.x * offset.x + offset.y * offset.y;
}

// From -1/2 outside to 1/2 inside.
static float cover(Image image, int x, int y) {
    x = CLAMP(x, 0, image.width - 1);
    y = CLAMP(y, 0, image.height - 1);
    return image.rgba[((size_t)y * image.width + x) * 4 + 3] / 255.0F - 0.5F;
}

// The slope along one axis. Only the side where the edge lies is whole: the other levels off.
static float slope(float before, float own, float after) {
    return fabsf(own - before) > fabsf(after - own) ? own - before : after - own;
}

static Offset edge_near(Image image, int x, int y) {
    float own = cover(image, x, y);
    float left = cover(image, x - 1, y), right = cover(image, x + 1, y);
    float above = cover(image, x, y - 1), below = cover(image, x, y + 1);
    if (own * left > 0 && own * right > 0 && own * above > 0 && own * below > 0)
        return (Offset){NO_SHAPE_DISTANCE, 0};
    Offset rise = {slope(left, own, right), slope(above, own, below)};
    float steps = -own / squared(rise);
    return (Offset){rise.x * steps, rise.y * steps};
}

static void take_nearer(const Edges *edges, int x, int y, int step_x, int step_y) {
    int width = edges->image.width;
    if (x + step_x < 0 || x + step_x >= width || y + step_y < 0 ||
        y + step_y >= edges->image.height)
        return;
    Offset *own = &edges->offsets[y * width + x], other = own[step_y * width + step_x];
    other = (Offset){other.x + step_x, other.y + step_y};
    if (squared(other) < squared(*own))
        *own = other;
}

// Row by row, downwards for a `direction` of 1 and upwards for -1.
static void sweep(const Edges *edges, int direction) {
    int width = edges->image.width, height = edges->image.height;
    for (int y = direction > 0 ? 0 : height - 1; y >= 0 && y < height; y += direction) {
        for (int x = 0; x < width; x++) {
            take_nearer(edges, x, y, -1, 0);
            for (int step = -1; step <= 1; step++)
                take_nearer(edges, x, y, step, -direction);
        }
        for (int x = width - 1; x >= 0; x--)
            take_nearer(edges, x, y, 1, 0);
    }
}

float *distance_field(Arena *arena, Image image, float unit) {
    g_autoptr(Arena) scratch = arena_new();
    int count = image.width * image.height;
    Edges edges = {image, NEW_ARRAY(scratch, Offset, count)};
    for (int i = 0; i < count; i++)
        edges.offsets[i] = edge_near(image, i % image.width, i / image.width);
    sweep(&edges, 1);
    sweep(&edges, -1);

    float *texels = NEW_ARRAY(arena, float, 4 * count), *texel = texels;
    for (int i = 0; i < count; i++, texel += 4) {
        float distance = unit * sqrtf(squared(edges.offsets[i]));
        texel[0] = copysignf(distance, -cover(image, i % image.width, i / image.width));
        texel[3] = 1;
    }
    return texels;
}
