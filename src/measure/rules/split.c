// What a value is like across pictures is found by probing it: drawing a program that returns it.
// That is dear, so only the values of the best cut are probed, and the cut moves if one is unfit.
#include "measure/rules/split.h"

#include <math.h>
#include <stdlib.h>

#include "ir/copy.h"
#include "ir/passes.h"
#include "measure/rules/cut.h"
#include "measure/tune/scenes.h"

constexpr int MOST_PROBES = 40;
constexpr int PROBE_SCENES = 6;
constexpr int PROBE_COLUMNS = 16;
constexpr int PROBE_ROWS = 12;
constexpr int PROBE_POINTS = PROBE_SCENES * PROBE_COLUMNS * PROBE_ROWS;
constexpr int PROBE_STEP = 4; // pixels between the three samples that show a bend

constexpr float NOTICEABLE = 1.0F / 255; // of a value's range
constexpr double MOST_MOVED = 0.4;       // the share of points off their rest

// What a value is like.
typedef struct {
    bool is_known;
    float medians[4], ranges[4];
    double bent, moved; // the shares of points that are not on a line, and not at the median
} Character;

typedef struct {
    Arena *arena;
    const Spine *spine;
    Budget *budget;
    int probes;
    Character *characters; // by link
} Prober;

static Program *fill_with_texel(Arena *arena, const Program *whole) {
    Program *program = ir_copy_program(arena, whole);
    program->entry->body = (Block){};
    Builder builder = ir_at_end(program, &program->entry->body);
    Node *input = ir_global(program, FILL_INPUT, type_float(4), nullptr);
    ir_statement(&builder, OP_RETURN, ir_load(&builder, input));
    ir_prune(program);
    return program;
}

Passes split_at_color(Arena *arena, const Program *program, Method method) {
    return (Passes){.method = method, .coarse = program, .fill = fill_with_texel(arena, program)};
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

typedef float Points[PROBE_POINTS][4];

// `lines` has each point's samples before, at and after it.
static Character describe(Points lines[3]) {
    Character character = {.is_known = true};
    for (int lane = 0; lane < 4; lane++) {
        float sorted[PROBE_POINTS];
        for (int i = 0; i < PROBE_POINTS; i++)
            sorted[i] = isfinite(lines[1][i][lane]) ? lines[1][i][lane] : 0;
        qsort(sorted, PROBE_POINTS, sizeof *sorted, compare_floats);
        float range = sorted[PROBE_POINTS - 3] - sorted[2];
        character.medians[lane] = sorted[PROBE_POINTS / 2];
        character.ranges[lane] = isnormal(range) ? range : 1;
    }
    for (int i = 0; i < PROBE_POINTS; i++) {
        bool is_straight = true, is_at_rest = true;
        for (int lane = 0; lane < 4; lane++) {
            float little = NOTICEABLE * character.ranges[lane], middle = lines[1][i][lane];
            is_straight &= fabsf(lines[0][i][lane] - 2 * middle + lines[2][i][lane]) <= little;
            is_at_rest &= fabsf(middle - character.medians[lane]) <= little;
        }
        character.bent += is_straight ? 0 : 1.0 / PROBE_POINTS;
        character.moved += is_at_rest ? 0 : 1.0 / PROBE_POINTS;
    }
    return character;
}

static bool probe_program(const Program *program, Budget *budget, Character *character) {
    g_autoptr(Arena) arena = arena_new();
    Subject subject;
    if (!rules_subject_profile(arena, program, budget, &subject) ||
        !rules_budget_spend(budget, &subject, 3 * PROBE_POINTS))
        return false;
    Points *lines = NEW_ARRAY(arena, Points, 3);
    for (int seed = 0; seed < PROBE_SCENES; seed++) {
        Scene scene = scene_from_seed(arena, program, (Scope){LARGE_SIDE, REACH_DEFAULTS}, seed);
        Lattice lattice = lattice_over(&scene, PROBE_COLUMNS, PROBE_ROWS);
        lattice.step_x = floorf(lattice.step_x) - 1;
        lattice.step_y = floorf(lattice.step_y) - 1;
        for (int i = 0; i < 3; i++) {
            lattice.x = lattice.y = 32.5F + (float)(i * PROBE_STEP);
            float *to = lines[i][(size_t)seed * PROBE_COLUMNS * PROBE_ROWS];
            if (!renderer_sample(subject.renderer, &scene, lattice, to, budget->log))
                return false;
        }
    }
    *character = describe(lines);
    return true;
}

// nullptr when there have been too many probes.
static const Character *probe_link(Prober *prober, int link) {
    Character *character = &prober->characters[link];
    if (character->is_known)
        return character;
    g_autoptr(Arena) arena = arena_new();
    Cut cut = {.links = {link}, .count = 1, .ranges = {1, 1, 1, 1}};
    bool is_probed =
        prober->probes++ < MOST_PROBES &&
        probe_program(spine_head(arena, prober->spine, &cut), prober->budget, character);
    return is_probed ? character : nullptr;
}

// Finds the best cut whose values bend and move no more than `worst`, and scales them.
static bool cut_by_character(Prober *prober, bool *may_cut, const double *costs, Character worst,
                             Cut *cut) {
    while (rules_cut_cheapest(prober->spine, may_cut, costs, cut)) {
        bool is_fit = true;
        for (int i = 0, lane = 0; i < cut->count && is_fit; i++) {
            int link = cut->links[i];
            const Character *character = probe_link(prober, link);
            if (!character)
                return false;
            is_fit = may_cut[link] =
                character->bent <= worst.bent && character->moved <= worst.moved;
            for (int own = 0; own < link_lanes(&prober->spine->links.items[link]); own++, lane++) {
                cut->offsets[lane] = character->medians[own];
                cut->ranges[lane] = character->ranges[own];
            }
        }
        if (is_fit)
            return true;
    }
    return false;
}

static bool may_cut_at(Method method, const Link *link) {
    if (!link_lanes(link))
        return false;
    switch (method) {
    case METHOD_BAKE: return !(link->depends & ON_MOTION);
    case METHOD_REST: return link->depends == (ON_MOTION | ON_POSITION);
    default: return true;
    }
}

// Steady work is hoisted, and a picture at rest is baked, so both are free. None of that picture
// may move.
static double cost_in_tail(Method method, const Link *link) {
    if (method == METHOD_REST)
        return link->reads & ON_MOTION ? INFINITY : 0;
    return link->depends & ON_POSITION ? link->cost : 0;
}

static bool find_cut(const Spine *spine, Method method, Budget *budget, Cut *cut) {
    g_autoptr(Arena) arena = arena_new();
    int count = spine->links.count;
    bool *may_cut = NEW_ARRAY(arena, bool, count);
    double *costs = NEW_ARRAY(arena, double, count);
    for (int i = 0; i < count; i++) {
        may_cut[i] = may_cut_at(method, &spine->links.items[i]);
        costs[i] = cost_in_tail(method, &spine->links.items[i]);
    }
    if (method == METHOD_BAKE)
        return rules_cut_cheapest(spine, may_cut, costs, cut);

    Prober prober = {arena, spine, budget, 0, NEW_ARRAY(arena, Character, count)};
    Character worst = {.bent = INFINITY, .moved = MOST_MOVED};
    if (method == METHOD_SMOOTH) {
        // Only what is much smoother than the colour can do better than tiles.
        if (!probe_program(spine->program, budget, &worst))
            return false;
        worst = (Character){.bent = worst.bent / 3, .moved = INFINITY};
    }
    return cut_by_character(&prober, may_cut, costs, worst, cut);
}

bool split_inside(Arena *arena, const Spine *spine, Method method, Budget *budget, Passes *passes) {
    Cut cut;
    if (!find_cut(spine, method, budget, &cut))
        return false;
    const Program *head = spine_head(arena, spine, &cut), *tail = spine_tail(arena, spine, &cut);
    *passes = (Passes){.method = method, .coarse = head, .fill = tail};
    if (method == METHOD_BAKE)
        *passes = (Passes){.method = method, .baked = head, .fill = tail};
    if (method == METHOD_REST)
        *passes = (Passes){method, head, tail, fill_with_texel(arena, spine->program), 0};
    return true;
}
