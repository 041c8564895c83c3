// What a value is like across pictures is found by probing it: drawing a program that returns it.
// That is dear, so only the values of the best cut are probed, and the cut moves if one is unfit.
#include "measure/tune/split.h"

#include <math.h>
#include <stdlib.h>

#include "rewrite/cut.h"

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

struct Splitter {
    Arena *arena;
    const Dependences *dependences;
    Budget *budget;
    double *costs;         // by statement
    Character *characters; // likewise
    int probes;
};

Splitter *splitter_new(Arena *arena, const Subject *whole) {
    const Dependences *dependences = dependences_new(arena, whole->program);
    Subject opened;
    if (!dependences || !subject_open(arena, dependences->program, whole->budget, &opened))
        return nullptr;
    Splitter *splitter = NEW(arena, Splitter);
    *splitter = (Splitter){arena,
                           dependences,
                           whole->budget,
                           statement_costs(arena, dependences, opened.node_costs),
                           NEW_ARRAY(arena, Character, dependences->statements.count),
                           0};
    return splitter;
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
    if (budget_used(budget) > PILOT_SHARE || !subject_open(arena, program, budget, &subject))
        return false;
    budget_spend(budget, 3 * PROBE_POINTS, subject.cost);
    Points *lines = NEW_ARRAY(arena, Points, 3);
    for (int seed = 0; seed < PROBE_SCENES; seed++) {
        Scene scene = subject_scene(arena, &subject, seed);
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
static const Character *probe_statement(Splitter *splitter, int statement) {
    Character *character = &splitter->characters[statement];
    if (character->is_known)
        return character;
    g_autoptr(Arena) arena = arena_new();
    Cut cut = {.statements = {statement}, .count = 1, .ranges = {1, 1, 1, 1}};
    bool is_probed =
        splitter->probes++ < MOST_PROBES &&
        probe_program(slice_head(arena, splitter->dependences, &cut), splitter->budget, character);
    return is_probed ? character : nullptr;
}

// Finds the best cut whose values bend and move no more than `worst`, and scales them.
static bool cut_by_character(Splitter *splitter, bool *may_cut, const double *costs,
                             Character worst, Cut *cut) {
    while (cut_cheapest(splitter->dependences, may_cut, costs, cut)) {
        bool is_fit = true;
        for (int i = 0, lane = 0; i < cut->count && is_fit; i++) {
            int statement = cut->statements[i];
            const Character *character = probe_statement(splitter, statement);
            if (!character)
                return false;
            is_fit = may_cut[statement] =
                character->bent <= worst.bent && character->moved <= worst.moved;
            for (int own = 0;
                 own < statement_lanes(&splitter->dependences->statements.items[statement]);
                 own++, lane++) {
                cut->offsets[lane] = character->medians[own];
                cut->ranges[lane] = character->ranges[own];
            }
        }
        if (is_fit)
            return true;
    }
    return false;
}

static bool may_cut_at(Method method, const Statement *statement) {
    if (!statement_lanes(statement))
        return false;
    switch (method) {
    case METHOD_BAKE: return !(statement->depends & ON_MOTION);
    case METHOD_REST: return statement->depends == (ON_MOTION | ON_POSITION);
    default: return true;
    }
}

// Steady work is hoisted, and a picture at rest is baked, so both are free. None of that picture
// may move.
static double cost_in_tail(Method method, const Statement *statement, double cost) {
    if (method == METHOD_REST)
        return statement->reads & ON_MOTION ? INFINITY : 0;
    return statement->depends & ON_POSITION ? cost : 0;
}

static bool find_cut(Splitter *splitter, Method method, Cut *cut) {
    const Dependences *dependences = splitter->dependences;
    int count = dependences->statements.count;
    bool *may_cut = NEW_ARRAY(splitter->arena, bool, count);
    double *costs = NEW_ARRAY(splitter->arena, double, count);
    for (int i = 0; i < count; i++) {
        may_cut[i] = may_cut_at(method, &dependences->statements.items[i]);
        costs[i] = cost_in_tail(method, &dependences->statements.items[i], splitter->costs[i]);
    }
    if (method == METHOD_BAKE)
        return cut_cheapest(dependences, may_cut, costs, cut);

    Character worst = {.bent = INFINITY, .moved = MOST_MOVED};
    if (method == METHOD_SMOOTH) {
        // Only what is much smoother than the colour can do better than tiles.
        if (!probe_program(dependences->program, splitter->budget, &worst))
            return false;
        worst = (Character){.bent = worst.bent / 3, .moved = INFINITY};
    }
    splitter->probes = 0;
    return cut_by_character(splitter, may_cut, costs, worst, cut);
}

bool splitter_split(Splitter *splitter, Plan *plan) {
    const Dependences *dependences = splitter->dependences;
    // A still picture is drawn once in any case, so baking it would save nothing.
    bool moves =
        dependences->statements.items[dependences->statements.count - 1].depends & ON_MOTION;
    Cut cut;
    if ((!moves && plan->method != METHOD_SMOOTH) || !find_cut(splitter, plan->method, &cut))
        return false;
    plan->head = slice_head(splitter->arena, dependences, &cut);
    plan->tail = slice_tail(splitter->arena, dependences, &cut);
    return true;
}
