// The renderer's interface: each way of drawing is a tape, and a way of collecting its results.
#include "cpu/renderer.h"

#include "cpu/costs.h"
#include "cpu/generate/generate.h"
#include "cpu/tiles.h"
#include "host/host.h"

// Generating code takes about as long as it saves when each instruction is run this often.
constexpr int REPEATS_WORTH_GENERATING = 1 << 14;

// Each part is made when it is first needed.
typedef struct {
    const Tape *tape;
    int64_t repeats; // so far; see draw_repeats
    const Generated *generated;
} Compiled;

struct Renderer {
    Arena *arena;
    const Program *program;
    Kernels kernels;

    GMutex lock; // over the arena and what follows
    Sampler *samplers;
    int sampler_count;
    Compiled compiled[MODE_COUNT];
};

static const struct {
    const char *name;
    const KernelSet *set;
} KERNEL_SETS[KERNELS_AVX512 + 1] = {
    [KERNELS_BASELINE] = {"baseline", &BASELINE_KERNELS},
#ifdef __x86_64__
    [KERNELS_AVX2] = {"avx2", &AVX2_KERNELS},
    [KERNELS_AVX512] = {"avx512", &AVX512_KERNELS},
#endif
};

bool kernels_available(Kernels kernels) {
#ifdef __x86_64__
    if (kernels == KERNELS_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    if (kernels == KERNELS_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
    return kernels <= KERNELS_BASELINE;
}

// KERNELS_BEST after an error.
static Kernels choose_kernels(Kernels asked, Log *log) {
    const char *name = asked == KERNELS_BEST ? host_environment("SCRIM_KERNELS") : nullptr;
    for (Kernels kernels = KERNELS_AVX512; kernels > KERNELS_BEST; kernels--)
        if (kernels_available(kernels) && (asked == KERNELS_BEST || asked == kernels) &&
            (!name || !*name || g_str_equal(name, KERNEL_SETS[kernels].name)))
            return kernels;
    log_error(log, NOWHERE,
              "SCRIM_KERNELS must be one of baseline, avx2 and avx512 that this processor has");
    return KERNELS_BEST;
}

static const Tape *tape_for(Renderer *renderer, Mode mode, Log *log) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&renderer->lock);
    (void)locker;
    Compiled *compiled = &renderer->compiled[mode];
    if (!compiled->tape)
        compiled->tape = tape_build(renderer->arena, renderer->program, mode, log);
    return compiled->tape;
}

// Counts work that is about to be done, and returns the code for it if there is any.
static const Generated *generated_for(Renderer *renderer, Mode mode, int64_t repeats) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&renderer->lock);
    (void)locker;
    Compiled *compiled = &renderer->compiled[mode];
    bool was_worth_it = compiled->repeats >= REPEATS_WORTH_GENERATING;
    compiled->repeats += repeats;
    if (!was_worth_it && compiled->repeats >= REPEATS_WORTH_GENERATING)
        compiled->generated = generate(renderer->arena, compiled->tape, renderer->kernels);
    return compiled->generated;
}

void renderer_optimize(Renderer *renderer) {
    generated_for(renderer, MODE_DRAW, REPEATS_WORTH_GENERATING);
}

static void renderer_release(void *owned) {
    Renderer *renderer = owned;
    for (int i = 0; i < renderer->sampler_count; i++)
        sampler_clear(&renderer->samplers[i]);
    g_mutex_clear(&renderer->lock);
    arena_free(renderer->arena);
}

Renderer *renderer_new(Arena *arena, const Program *program, Kernels kernels, Log *log) {
    // An arena of its own lets the renderer move to another thread than its owner's.
    Arena *own = arena_new();
    Renderer *renderer = NEW(own, Renderer);
    *renderer = (Renderer){.arena = own,
                           .program = program,
                           .kernels = choose_kernels(kernels, log),
                           .samplers = NEW_ARRAY(own, Sampler, program->textures.count),
                           .sampler_count = program->textures.count};
    g_mutex_init(&renderer->lock);
    arena_own(arena, renderer, renderer_release);
    return renderer->kernels != KERNELS_BEST && tape_for(renderer, MODE_DRAW, log) ? renderer
                                                                                   : nullptr;
}

// An image's mipmaps are kept for the next draw. A pass draws its floats afresh, so theirs are not.
static void prepare_sampler(Renderer *renderer, const Scene *scene, int index, Sampler *sampler) {
    const Texture *texture = renderer->program->textures.items[index]->texture;
    bool is_drawn = scene->bitmaps && scene->bitmaps[index].width;
    if (is_drawn || texture->texels) {
        *sampler = (Sampler){};
        sampler_update(sampler, texture, is_drawn ? &scene->bitmaps[index] : nullptr);
        return;
    }
    g_mutex_lock(&renderer->lock);
    sampler_update(&renderer->samplers[index], texture, nullptr);
    *sampler = renderer->samplers[index];
    sampler->mipmaps = nullptr;
    g_mutex_unlock(&renderer->lock);
}

static bool shade(Renderer *renderer, Mode mode, Draw draw, Log *log) {
    const Tape *tape = tape_for(renderer, mode, log);
    if (!tape)
        return false;
    int count = renderer->program->textures.count;
    g_autofree Sampler *samplers = g_new(Sampler, count);
    for (int i = 0; i < count; i++)
        prepare_sampler(renderer, draw.scene, i, &samplers[i]);
    draw.program = renderer->program;
    draw.traces_blame = mode == MODE_BLAME;
    draw.machine = (Machine){
        .tape = tape, .kernels = KERNEL_SETS[renderer->kernels].set, .samplers = samplers};
    if (mode != MODE_BLAME)
        draw.machine.generated = generated_for(renderer, mode, draw_repeats(&draw));
    bool is_shaded = tiles_shade(&draw, log);
    for (int i = 0; i < count; i++)
        sampler_clear(&samplers[i]);
    return is_shaded;
}

// A group that hangs over the lattice's edge is written aside first.
static void collect_pixels(const Draw *draw, const Machine *machine, const Group *groups, int count,
                           PixelWriter *write, size_t size) {
    size_t pitch = draw->lattice.columns * size;
    for (const Group *group = groups; group < groups + count; group++) {
        char *pixels = (char *)draw->results + group->row * pitch + group->column * size;
        if (group->rows == GROUP_SIDE && group->columns == GROUP_SIDE) {
            write(machine, group->frame, pixels, pitch);
            continue;
        }
        float whole[GROUP_SIDE][GROUP_SIDE * 4];
        write(machine, group->frame, (char *)whole, sizeof whole[0]);
        for (int y = 0; y < group->rows; y++)
            memcpy(pixels + y * pitch, whole[y], group->columns * size);
    }
}

static void collect_bytes(const Draw *draw, const Machine *machine, const Group *groups,
                          int count) {
    collect_pixels(draw, machine, groups, count, machine->kernels->write_bytes, 4);
}

static void collect_floats(const Draw *draw, const Machine *machine, const Group *groups,
                           int count) {
    collect_pixels(draw, machine, groups, count, machine->kernels->write_floats, 4 * sizeof(float));
}

static void collect_causes(const Draw *draw, const Machine *machine, const Group *groups,
                           int count) {
    const Node **causes = draw->results;
    for (const Group *group = groups; group < groups + count; group++) {
        for (int i = 0; i < group->rows * group->columns; i++) {
            int x = i % group->columns, y = i / group->columns;
            uint32_t cause = 0;
            for (int channel = 0; channel < 4 && !cause; channel++)
                cause = ((const uint32_t *)slot_in(machine->slots + machine->blame_start,
                                                   machine->tape->color[channel],
                                                   group->frame))[lane_at(x, y)];
            causes[(size_t)(group->row + y) * draw->lattice.columns + group->column + x] =
                cause ? machine->tape->code[cause - 1].node : nullptr;
        }
    }
}

static void collect_counters(const Draw *draw, const Machine *machine, const Group *groups,
                             int count) {
    _Atomic uint64_t *totals = draw->results;
    for (int address = 0; address < machine->tape->counter_count; address++) {
        uint64_t sum = 0;
        for (const Group *group = groups; group < groups + count; group++)
            for (int i = 0; i < group->rows * group->columns; i++)
                sum += memory_in(machine, group->frame,
                                 address)[lane_at(i % group->columns, i / group->columns)];
        totals[address] += sum;
    }
}

static Draw draw_of(const Scene *scene, Lattice lattice, Collector *collect, void *results) {
    return (Draw){.scene = scene, .lattice = lattice, .collect = collect, .results = results};
}

bool renderer_draw(Renderer *renderer, const Scene *scene, Lattice lattice, uint8_t *rgba,
                   Log *log) {
    return shade(renderer, MODE_DRAW, draw_of(scene, lattice, collect_bytes, rgba), log);
}

bool renderer_sample(Renderer *renderer, const Scene *scene, Lattice lattice, float *rgba,
                     Log *log) {
    return shade(renderer, MODE_DRAW, draw_of(scene, lattice, collect_floats, rgba), log);
}

bool renderer_blame(Renderer *renderer, const Scene *scene, Lattice lattice, const Node **causes,
                    Log *log) {
    return shade(renderer, MODE_BLAME, draw_of(scene, lattice, collect_causes, causes), log);
}

bool renderer_profile(Renderer *renderer, const Scene *scene, Lattice lattice, double *costs,
                      Log *log) {
    const Tape *tape = tape_for(renderer, MODE_PROFILE, log);
    if (!tape)
        return false;
    g_autofree _Atomic uint64_t *totals = g_new0(_Atomic uint64_t, tape->counter_count);
    if (!shade(renderer, MODE_PROFILE, draw_of(scene, lattice, collect_counters, totals), log))
        return false;

    // What folded away or was shared on the tape does so in a GPU's compiler too.
    g_autofree bool *has_code = g_new0(bool, renderer->program->node_count);
    for (int at = 0; at < tape->starts[RATE_COUNT]; at++)
        if (tape->code[at].node && tape->code[at].code != CODE_INCREMENT)
            has_code[tape->code[at].node->id] = true;

    double samples = MAX(1, (double)lattice.columns * lattice.rows), reached = 0;
    EACH (function, renderer->program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node_starts_run(node))
                reached = (double)totals[tape->counters[node->id]] / samples;
            if (has_code[node->id])
                costs[node->id] += reached * node_cost(node);
        }
    }
    return true;
}
