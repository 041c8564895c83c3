// The renderer's interface: each way of drawing is a tape, and a way of collecting its results.
#include "cpu/renderer.h"

#include "cpu/costs.h"
#include "cpu/generate/generate.h"
#include "cpu/tiles.h"

// Generating code takes about as long as it saves over this many samples.
constexpr int SAMPLES_WORTH_GENERATING = 1 << 14;

struct Renderer {
    Arena *arena;
    const Program *program;
    Kernels kernels;

    GMutex lock; // over the arena and what follows
    Sampler *samplers;
    int sampler_count;
    const Tape *tapes[PURPOSE_COUNT]; // each made when first needed
    const Stretch *stretches;         // of the tape that draws
    int64_t samples;                  // that it has drawn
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
    const char *name = asked == KERNELS_BEST ? g_getenv("SCRIM_KERNELS") : nullptr;
    for (Kernels kernels = KERNELS_AVX512; kernels > KERNELS_BEST; kernels--)
        if (kernels_available(kernels) && (asked == KERNELS_BEST || asked == kernels) &&
            (!name || !*name || g_str_equal(name, KERNEL_SETS[kernels].name)))
            return kernels;
    log_error(log, NOWHERE,
              "SCRIM_KERNELS must be one of baseline, avx2 and avx512 that this processor has");
    return KERNELS_BEST;
}

static const Tape *tape_for(Renderer *renderer, Purpose purpose, Log *log) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&renderer->lock);
    (void)locker;
    if (!renderer->tapes[purpose])
        renderer->tapes[purpose] = tape_build(renderer->arena, renderer->program, purpose, log);
    return renderer->tapes[purpose];
}

// Counts samples that are about to be drawn, and returns the code for them if there is any.
static const Stretch *stretches_for(Renderer *renderer, int64_t samples) {
    g_mutex_lock(&renderer->lock);
    bool was_worth_it = renderer->samples >= SAMPLES_WORTH_GENERATING;
    renderer->samples += samples;
    if (!was_worth_it && renderer->samples >= SAMPLES_WORTH_GENERATING)
        renderer->stretches =
            generate_stretches(renderer->arena, renderer->tapes[PURPOSE_DRAW], renderer->kernels);
    const Stretch *stretches = renderer->stretches;
    g_mutex_unlock(&renderer->lock);
    return stretches;
}

void renderer_optimize(Renderer *renderer) {
    stretches_for(renderer, SAMPLES_WORTH_GENERATING);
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
    return renderer->kernels != KERNELS_BEST && tape_for(renderer, PURPOSE_DRAW, log) ? renderer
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

static bool shade(Renderer *renderer, Purpose purpose, Job job, Log *log) {
    const Tape *tape = tape_for(renderer, purpose, log);
    if (!tape)
        return false;
    int count = renderer->program->textures.count;
    g_autofree Sampler *samplers = g_new(Sampler, count);
    for (int i = 0; i < count; i++)
        prepare_sampler(renderer, job.scene, i, &samplers[i]);
    job.program = renderer->program;
    job.traces_blame = purpose == PURPOSE_BLAME;
    job.machine = (Machine){
        .tape = tape, .kernels = KERNEL_SETS[renderer->kernels].set, .samplers = samplers};
    if (purpose == PURPOSE_DRAW)
        job.machine.stretches =
            stretches_for(renderer, (int64_t)job.lattice.columns * job.lattice.rows);
    bool is_shaded = tiles_shade(&job, log);
    for (int i = 0; i < count; i++)
        sampler_clear(&samplers[i]);
    return is_shaded;
}

// Sets `lane` and `sample`, its index in the lattice, to each sample of a patch in turn.
#define EACH_SAMPLE(job, patch)                                                                \
    for (int y = 0; y < (patch)->rows; y++)                                                    \
        for (size_t x = 0, lane = lane_at(0, y),                                               \
                    sample =                                                                   \
                        (size_t)((patch)->row + y) * (job)->lattice.columns + (patch)->column; \
             (int)x < (patch)->columns; x++, lane = lane_at(x, y), sample++)

static void collect_bytes(const Job *job, const Machine *machine, const Patch *patches, int count) {
    size_t pitch = (size_t)job->lattice.columns * 4;
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        const uint32_t *lanes =
            slot_in(machine->slots, machine->tape->outputs[OUTPUT_BYTES], patch->frame);
        uint8_t *rgba = job->results;
        if (patch->rows < GROUP_SIDE || patch->columns < GROUP_SIDE) {
            EACH_SAMPLE(job, patch)
            memcpy(rgba + sample * 4, &lanes[lane], 4);
            continue;
        }
        // Whole groups go two pixels at a time: for a cheap shader, this is most of the work.
        rgba += patch->row * pitch + (size_t)patch->column * 4;
#pragma GCC unroll 4
        for (int y = 0; y < GROUP_SIDE; y++) {
            memcpy(rgba + y * pitch, &lanes[lane_at(0, y)], 8);
            memcpy(rgba + y * pitch + 8, &lanes[lane_at(2, y)], 8);
        }
    }
}

static void collect_floats(const Job *job, const Machine *machine, const Patch *patches,
                           int count) {
    float *rgba = job->results;
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        for (int i = 0; i < 4; i++) {
            const float *lanes = slot_in(machine->slots, machine->tape->outputs[i], patch->frame);
            EACH_SAMPLE(job, patch)
            rgba[sample * 4 + i] = lanes[lane];
        }
    }
}

static void collect_causes(const Job *job, const Machine *machine, const Patch *patches,
                           int count) {
    const Node **causes = job->results;
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        EACH_SAMPLE(job, patch) {
            uint32_t cause = 0;
            for (int i = 0; i < 4 && !cause; i++)
                cause = ((const uint32_t *)slot_in(machine->slots + machine->blame_start,
                                                   machine->tape->outputs[i], patch->frame))[lane];
            causes[sample] = cause ? machine->tape->code[cause - 1].node : nullptr;
        }
    }
}

static void collect_tallies(const Job *job, const Machine *machine, const Patch *patches,
                            int count) {
    uint64_t *totals = job->results;
    for (int address = 0; address < machine->tape->tally_count; address++) {
        uint64_t sum = 0;
        for (const Patch *patch = patches; patch < patches + count; patch++)
            for (int i = 0; i < patch->rows * patch->columns; i++)
                sum += memory_in(machine, patch->frame,
                                 address)[lane_at(i % patch->columns, i / patch->columns)];
#pragma omp atomic
        totals[address] += sum;
    }
}

static Job job_for(const Scene *scene, Lattice lattice, Collector *collect, void *results) {
    return (Job){.scene = scene, .lattice = lattice, .collect = collect, .results = results};
}

bool renderer_draw(Renderer *renderer, const Scene *scene, Lattice lattice, uint8_t *rgba,
                   Log *log) {
    return shade(renderer, PURPOSE_DRAW, job_for(scene, lattice, collect_bytes, rgba), log);
}

bool renderer_sample(Renderer *renderer, const Scene *scene, Lattice lattice, float *rgba,
                     Log *log) {
    return shade(renderer, PURPOSE_DRAW, job_for(scene, lattice, collect_floats, rgba), log);
}

bool renderer_blame(Renderer *renderer, const Scene *scene, Lattice lattice, const Node **causes,
                    Log *log) {
    return shade(renderer, PURPOSE_BLAME, job_for(scene, lattice, collect_causes, causes), log);
}

bool renderer_profile(Renderer *renderer, const Scene *scene, Lattice lattice, double *costs,
                      Log *log) {
    const Tape *tape = tape_for(renderer, PURPOSE_PROFILE, log);
    if (!tape)
        return false;
    g_autofree uint64_t *totals = g_new0(uint64_t, tape->tally_count);
    if (!shade(renderer, PURPOSE_PROFILE, job_for(scene, lattice, collect_tallies, totals), log))
        return false;

    // What folded away or was shared on the tape does so in a GPU's compiler too.
    g_autofree bool *has_code = g_new0(bool, renderer->program->node_count);
    for (int at = 0; at < tape->starts[RATE_COUNT]; at++)
        if (tape->code[at].node && tape->code[at].code != CODE_TALLY)
            has_code[tape->code[at].node->id] = true;

    double samples = MAX(1, (double)lattice.columns * lattice.rows), reached = 0;
    EACH (function, renderer->program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node_starts_run(node))
                reached = (double)totals[tape->tallies[node->id]] / samples;
            if (has_code[node->id])
                costs[node->id] += reached * node_cost(node);
        }
    }
    return true;
}
