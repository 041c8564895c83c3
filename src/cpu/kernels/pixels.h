// Writing a group's colour as pixels.
#pragma once

#include "cpu/kernels/routines.h"

INLINE Vector channel_of(const Machine *machine, uint32_t frame, int channel, int part) {
    return ((const Vector *)slot_in(machine->slots, machine->tape->color[channel], frame))[part];
}

static void write_bytes(const Machine *machine, uint32_t frame, char *pixels, size_t pitch) {
    Uints packed[PARTS] = {};
    UNROLLED for (int part = 0; part < PARTS; part++) {
        UNROLLED for (int i = 0; i < 4; i++) {
            Vector level =
                lesser(greater(channel_of(machine, frame, i, part), number(0)), number(1));
            // Adding 2^23 leaves the rounded level in the float's lowest byte.
            packed[part] |= ((Uints)(level * 255 + 0x1p23F) & 255) << 8 * i;
        }
    }
    UNROLLED for (int y = 0; y < GROUP_SIDE; y++) {
        UNROLLED for (int x = 0; x < GROUP_SIDE; x += 2)
            memcpy(pixels + y * pitch + x * 4, (const uint32_t *)packed + lane_at(x, y), 8);
    }
}

static void write_floats(const Machine *machine, uint32_t frame, char *pixels, size_t pitch) {
    Vector colors[PARTS][4];
    UNROLLED for (int part = 0; part < PARTS; part++) {
        UNROLLED for (int i = 0; i < 4; i++) colors[part][i] = channel_of(machine, frame, i, part);
        transpose(colors[part]);
    }
    UNROLLED for (int i = 0; i < GROUP_LANES; i++) {
        int x = i % GROUP_SIDE, y = i / GROUP_SIDE, lane = lane_at(x, y);
        const float *quads = (const float *)&colors[lane / VECTOR_LANES][lane % 4];
        memcpy(pixels + y * pitch + x * 16, quads + lane % VECTOR_LANES / 4 * 4, 16);
    }
}
