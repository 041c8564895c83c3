// A tile is a column of batches, so its work on x is done once, and each batch's work on y once.
#include "cpu/tiles.h"

#include <stdatomic.h>

#include "base/limits.h"
#include "cpu/denormals.h"

// Small lattices get shorter tiles, so that there are at least this many to share out.
constexpr int TALLEST_TILE_BATCHES = 16;
constexpr int FEWEST_TILES = 64;
constexpr int TYPICAL_TURNS = 30;
// Waking a thread takes longer than fewer additions than this do, above all on a busy machine.
constexpr int LEAST_WORK_TO_SPLIT = 1 << 24;

static int divide_up(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
}

static void fill_slot(const Machine *machine, Slot slot, uint32_t bits) {
    uint32_t *lanes = slot_in(machine->slots, slot, 0);
    for (int lane = 0; lane < GROUP_LANES; lane++)
        lanes[lane] = bits;
}

// Fills the bindings but for the position, whose two it finds.
static void fill_bindings(const Draw *draw, const Machine *machine, const Binding *position[2]) {
    const Node *evaluated = nullptr;
    float value[4] = {};
    EACH (binding, machine->tape->bindings) {
        const Node *node = binding->node;
        if (!node) {
            fill_slot(machine, binding->slot, binding->detail);
        } else if (node->op == OP_POSITION) {
            position[binding->detail] = binding;
        } else if (node->op == OP_TEXTURE) {
            const Level *level = machine->samplers[texture_index(draw->program, node)].levels;
            fill_slot(machine, binding->slot, binding->detail ? level->y.size : level->x.size);
        } else {
            if (node != evaluated)
                scene_value(draw->scene, draw->program, node, value);
            evaluated = node;
            fill_slot(machine, binding->slot, bits_of_number(TYPE_FLOAT, value[binding->detail]));
        }
    }
}

// Lanes past the edge of the lattice complete the last quad, and beyond it repeat a sample.
static void fill_x(const Draw *draw, float *lanes, int column) {
    const Lattice *lattice = &draw->lattice;
    for (int i = 0; i < GROUP_SIDE; i++) {
        float x = lattice->x + MIN(column + i, (lattice->columns - 1) | 1) * lattice->step_x;
        UNROLLED for (int j = 0; j < GROUP_SIDE; j++) lanes[lane_at(i, j)] = x;
    }
}

static void fill_y(const Draw *draw, float *lanes, int row) {
    const Lattice *lattice = &draw->lattice;
    for (int j = 0; j < GROUP_SIDE; j++) {
        float y = lattice->y + MIN(row + j, (lattice->rows - 1) | 1) * lattice->step_y;
        if (draw->program->origin == ORIGIN_BOTTOM_LEFT)
            y = (float)draw->scene->height - y;
        UNROLLED for (int i = 0; i < GROUP_SIDE; i++) lanes[lane_at(i, j)] = y;
    }
}

static bool shade_tile(const Draw *draw, Machine *machine, const Binding *position[2], int column,
                       int first_row, int end_row) {
    const Lattice *lattice = &draw->lattice;
    Group groups[BATCH_GROUPS];
    int count = 0;
    for (; count < machine->batch.count && column < lattice->columns; column += GROUP_SIDE) {
        Group *group = &groups[count];
        *group = (Group){.frame = machine->batch.frames[count++],
                         .column = column,
                         .columns = MIN(GROUP_SIDE, lattice->columns - column)};
        // A derivative in a branch may read what a neighbour skipped. That must not depend on which
        // tile the thread had before.
        memset(machine->slots + group->frame, 0, machine->tape->memory_start);
        if (position[0])
            fill_x(draw, slot_in(machine->slots, position[0]->slot, group->frame), column);
    }
    machine_run(machine, RATE_COLUMN, count);

    for (int row = first_row; row < end_row; row += GROUP_SIDE) {
        for (int i = 0; i < count; i++) {
            groups[i].row = row;
            groups[i].rows = MIN(GROUP_SIDE, end_row - row);
        }
        if (position[1])
            fill_y(draw, slot_in(machine->slots, position[1]->slot, 0), row);
        machine_run(machine, RATE_ROW, count);
        if (!machine_run(machine, RATE_PIXEL, count))
            return false;
        draw->collect(draw, machine, groups, count);
    }
    return true;
}

// What the threads share. Tiles are taken in order, so the first to fail is always the same.
typedef struct {
    const Draw *draw;
    int width, height, across, count;
    atomic_int next;

    GMutex lock; // over what follows
    int first_failed;
    const Node *endless;
} Tiles;

static void fail_at(Tiles *tiles, int tile, const Node *endless) {
    tiles->next = tiles->count;
    g_mutex_lock(&tiles->lock);
    if (tile < tiles->first_failed) {
        tiles->first_failed = tile;
        tiles->endless = endless;
    }
    g_mutex_unlock(&tiles->lock);
}

static void shade_tiles(void *context, int) {
    Tiles *tiles = context;
    const Draw *draw = tiles->draw;
    int tile = tiles->next++;
    if (tile >= tiles->count)
        return;

    unsigned mode = flush_denormals();
    Machine machine = draw->machine;
    const Binding *position[2] = {};
    machine_start(&machine, divide_up(MIN(tiles->width, draw->lattice.columns), GROUP_SIDE),
                  draw->traces_blame);
    fill_bindings(draw, &machine, position);
    machine_run(&machine, RATE_FRAME, 1);
    for (; tile < tiles->count; tile = tiles->next++) {
        int column = tile % tiles->across * tiles->width,
            row = tile / tiles->across * tiles->height;
        if (!shade_tile(draw, &machine, position, column, row,
                        MIN(row + tiles->height, draw->lattice.rows)))
            fail_at(tiles, tile, machine.endless);
    }
    machine_stop(&machine);
    restore_denormals(mode);
}

int64_t draw_repeats(const Draw *draw) {
    return (int64_t)draw->lattice.columns * draw->lattice.rows *
           (draw->machine.tape->has_loops ? TYPICAL_TURNS : 1);
}

bool tiles_shade(const Draw *draw, Log *log) {
    const Tape *tape = draw->machine.tape;
    bool is_split = draw_repeats(draw) * (1 + tape->pixel_weight) >= LEAST_WORK_TO_SPLIT;
    Tiles tiles = {
        .draw = draw, .width = machine_batch_size(tape) * GROUP_SIDE, .first_failed = INT_MAX};
    tiles.across = divide_up(draw->lattice.columns, tiles.width);
    int batches = tiles.across * divide_up(draw->lattice.rows, GROUP_SIDE);
    tiles.height =
        GROUP_SIDE * CLAMP(is_split ? batches / FEWEST_TILES : batches, 1, TALLEST_TILE_BATCHES);
    tiles.count = tiles.across * divide_up(draw->lattice.rows, tiles.height);

    g_mutex_init(&tiles.lock);
    host_parallel(is_split ? host_thread_count() : 1, shade_tiles, &tiles);
    g_mutex_clear(&tiles.lock);
    return !tiles.endless ||
           log_error(log, tiles.endless->where,
                     "this loop seems endless: one pixel took more than %d turns of all loops",
                     LIMIT_LOOP_TURNS);
}
