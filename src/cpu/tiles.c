// A tile is a column of blocks, so its work on x is done once, and each block's work on y once.
#include "cpu/tiles.h"

#include <stdatomic.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "base/limits.h"

// Small lattices get shorter tiles, so that there are at least this many to share out.
constexpr int TALLEST_TILE_BLOCKS = 16;
constexpr int FEWEST_TILES = 64;

// GPUs treat the tiniest floats as zero, and some processors are a hundred times slower on them.
#ifdef __x86_64__
static unsigned flush_denormals() {
    constexpr int FLUSH_RESULTS = 0x8000;
    constexpr int FLUSH_OPERANDS = 0x40;
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | FLUSH_RESULTS | FLUSH_OPERANDS);
    return mode;
}

static void restore_denormals(unsigned mode) {
    _mm_setcsr(mode);
}
#else
static unsigned flush_denormals() {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1 << 24));
    return mode;
}

static void restore_denormals(unsigned mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode));
}
#endif

static int divide_up(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
}

static uint32_t preset_bits(const Job *job, const Preset *preset) {
    if (!preset->node)
        return preset->detail;
    if (preset->node->op == OP_TEXTURE) {
        const Image *image = &preset->node->texture->image;
        return MAX(1, preset->detail ? image->height : image->width);
    }
    float value[4] = {};
    scene_value(job->scene, job->program, preset->node, value);
    return bits_of_number(TYPE_FLOAT, value[preset->detail]);
}

// Fills the presets but for the position, whose two it finds.
static void fill_presets(const Job *job, const Machine *machine, const Preset *position[2]) {
    EACH (preset, machine->tape->presets) {
        if (preset->node && preset->node->op == OP_POSITION) {
            position[preset->detail] = preset;
            continue;
        }
        uint32_t bits = preset_bits(job, preset), *lanes = slot_in(machine->slots, preset->slot, 0);
        for (int lane = 0; lane < GROUP_LANES; lane++)
            lanes[lane] = bits;
    }
}

// Lanes past the edge of the lattice complete the last quad, and beyond it repeat a sample.
static void fill_position(const Job *job, const Machine *machine, const Preset *preset,
                          const Patch *patch) {
    const Lattice *lattice = &job->lattice;
    float *lanes = slot_in(machine->slots, preset->slot, patch->frame);
    for (int i = 0; i < GROUP_SIDE; i++) {
        float x = lattice->x + MIN(patch->column + i, (lattice->columns - 1) | 1) * lattice->step_x;
        float y = lattice->y + MIN(patch->row + i, (lattice->rows - 1) | 1) * lattice->step_y;
        if (job->program->origin == ORIGIN_BOTTOM_LEFT)
            y = (float)job->scene->height - y;
        for (int j = 0; j < GROUP_SIDE; j++)
            lanes[preset->detail ? lane_at(j, i) : lane_at(i, j)] = preset->detail ? y : x;
    }
}

static bool shade_tile(const Job *job, Machine *machine, const Preset *position[2], int column,
                       int first_row, int end_row) {
    const Lattice *lattice = &job->lattice;
    Patch patches[BLOCK_GROUPS];
    int count = 0;
    for (; count < machine->block.count && column < lattice->columns; column += GROUP_SIDE) {
        Patch *patch = &patches[count];
        *patch = (Patch){.frame = machine->block.frames[count++],
                         .column = column,
                         .columns = MIN(GROUP_SIDE, lattice->columns - column)};
        // A derivative in a branch may read what a neighbour skipped. That must not depend on which
        // tile the thread had before.
        memset(machine->slots + patch->frame, 0, machine->tape->memory_start);
        if (position[0])
            fill_position(job, machine, position[0], patch);
    }
    machine_run(machine, RATE_COLUMN, count);

    for (int row = first_row; row < end_row; row += GROUP_SIDE) {
        for (int i = 0; i < count; i++) {
            patches[i].row = row;
            patches[i].rows = MIN(GROUP_SIDE, end_row - row);
        }
        if (position[1])
            fill_position(job, machine, position[1], &patches[0]);
        machine_run(machine, RATE_ROW, count);
        if (!machine_run(machine, RATE_PIXEL, count))
            return false;
        job->collect(job, machine, patches, count);
    }
    return true;
}

// What the threads share. Tiles are taken in order, so the first to fail is always the same.
typedef struct {
    int width, height, across, count;
    atomic_int next;
    int first_failed;
    const Node *endless;
} Tiles;

static void shade_tiles(const Job *job, Tiles *tiles) {
    unsigned mode = flush_denormals();
    Machine machine = job->machine;
    const Preset *position[2] = {};
    machine_start(&machine, job->traces_blame);
    fill_presets(job, &machine, position);
    machine_run(&machine, RATE_FRAME, 1);

    for (int tile; (tile = atomic_fetch_add(&tiles->next, 1)) < tiles->count;) {
        int column = tile % tiles->across * tiles->width,
            row = tile / tiles->across * tiles->height;
        if (shade_tile(job, &machine, position, column, row,
                       MIN(row + tiles->height, job->lattice.rows)))
            continue;
        atomic_store(&tiles->next, tiles->count);
#pragma omp critical(first_failed_tile)
        if (tile < tiles->first_failed) {
            tiles->first_failed = tile;
            tiles->endless = machine.endless;
        }
    }
    machine_stop(&machine);
    restore_denormals(mode);
}

constexpr int TYPICAL_TURNS = 30;
constexpr int LEAST_INSTRUCTIONS = 1 << 24;

// Waking threads takes longer than a small draw does, above all on a busy machine.
static bool is_worth_threads(const Job *job) {
    const Tape *tape = job->machine.tape;
    double length = 1 + tape->starts[RATE_COUNT] - tape->starts[RATE_PIXEL];
    length *= tape->has_loops ? TYPICAL_TURNS : 1;
    return length * job->lattice.columns * job->lattice.rows >= LEAST_INSTRUCTIONS;
}

bool tiles_shade(const Job *job, Log *log) {
    Tiles tiles = {.width = machine_block_size(job->machine.tape) * GROUP_SIDE,
                   .first_failed = INT_MAX};
    tiles.across = divide_up(job->lattice.columns, tiles.width);
    int blocks = tiles.across * divide_up(job->lattice.rows, GROUP_SIDE);
    tiles.height = GROUP_SIDE * CLAMP(blocks / FEWEST_TILES, 1, TALLEST_TILE_BLOCKS);
    tiles.count = tiles.across * divide_up(job->lattice.rows, tiles.height);

#pragma omp parallel if (is_worth_threads(job))
    shade_tiles(job, &tiles);

    return !tiles.endless ||
           log_error(log, tiles.endless->where,
                     "this loop seems endless: one pixel took more than %d turns of all loops",
                     LIMIT_LOOP_TURNS);
}
