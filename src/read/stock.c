#include "read/stock.h"

#include <math.h>

typedef struct Stock Stock;
struct Stock {
    const char *name;
    int width, height;
    uint8_t (*byte)(const Stock *stock, int x, int y, int channel); // y counts from v = 0
    const char *idle_input;
};

constexpr int ALPHA = 3;

static uint8_t random_byte(const Stock *stock, int x, int y, int channel) {
    uint32_t hash =
        ((unsigned)x % stock->width + (unsigned)y % stock->height * 256 + channel * 65536 + 1) *
        0x9e3779b1u;
    hash = (hash ^ hash >> 15) * 0x85ebca6bu;
    return (uint8_t)((hash ^ hash >> 13) * 0xc2b2ae35u >> 24);
}

// Green is red moved by (37, 17), and alpha is blue moved likewise: Shadertoy's authors count on
// that to get two slices of 3D noise from one look-up.
static uint8_t noise(const Stock *stock, int x, int y, int channel) {
    int moved = channel % 2;
    return random_byte(stock, x - 37 * moved, y - 17 * moved, channel / 2);
}

static uint8_t flipped_noise(const Stock *stock, int x, int y, int channel) {
    return noise(stock, x, stock->height - 1 - y, channel);
}

static uint8_t gray_noise(const Stock *stock, int x, int y, int channel) {
    return channel == ALPHA ? 255 : random_byte(stock, x, y, 0);
}

// The ordered dither matrix interleaves the reversed bits of x ^ y and y.
static uint8_t bayer(const Stock *, int x, int y, int channel) {
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return channel == ALPHA ? 255 : (uint8_t)(rank * 4);
}

static uint8_t black(const Stock *, int, int, int channel) {
    return channel == ALPHA ? 255 : 0;
}

// The spectrum is the first row's red, and the waveform the second's.
static uint8_t silence(const Stock *stock, int x, int y, int channel) {
    return y == 1 && channel == 0 ? 128 : black(stock, x, y, channel);
}

static uint8_t gray(const Stock *, int, int, int channel) {
    return channel == ALPHA ? 255 : 128;
}

// A panorama of a clear day over level ground.
static uint8_t sky(const Stock *stock, int, int y, int channel) {
    static const double ZENITH[] = {72, 122, 196, 255}, HORIZON[] = {226, 230, 232, 255},
                        GROUND[] = {84, 76, 66, 255};
    double height = 1 - 2 * (y + 0.5) / stock->height;
    double far = height > 0 ? ZENITH[channel] : GROUND[channel];
    double haze = exp(height > 0 ? -4 * height : 12 * height);
    return (uint8_t)lround(far + (HORIZON[channel] - far) * haze);
}

static const Stock STOCK[] = {
    {"noise", 256, 256, noise, nullptr},
    {"flipped-noise", 256, 256, flipped_noise, nullptr},
    {"gray-noise", 256, 256, gray_noise, nullptr},
    {"small-noise", 64, 64, noise, nullptr},
    {"small-gray-noise", 64, 64, gray_noise, nullptr},
    {"bayer", 8, 8, bayer, nullptr},
    {"black", 1, 1, black, nullptr},
    {"daylight", 256, 128, sky, nullptr},
    {"keyboard", 256, 3, black, "the keyboard"},
    {"silence", 512, 2, silence, "audio"},
    {"flatline", 512, 1, gray, "audio"},
    {"no-spectrum", 512, 1, black, "audio"},
};

static const Stock *find_stock(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(STOCK); i++) {
        if (g_str_equal(STOCK[i].name, name))
            return &STOCK[i];
    }
    return nullptr;
}

bool stock_exists(const char *name) {
    return find_stock(name);
}

Image stock_image(Arena *arena, const char *name, bool bottom_up) {
    const Stock *stock = find_stock(name);
    Image image = image_new(arena, stock->width, stock->height);
    uint8_t *byte = image.rgba;
    for (int row = 0; row < stock->height; row++) {
        int y = bottom_up ? stock->height - 1 - row : row;
        for (int x = 0; x < stock->width; x++) {
            for (int channel = 0; channel < 4; channel++)
                *byte++ = stock->byte(stock, x, y, channel);
        }
    }
    return image;
}

const char *stock_idle_input(const char *name) {
    return find_stock(name)->idle_input;
}
