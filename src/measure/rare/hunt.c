// A dive fixes a frame, then the other dials, and then closes in on a pixel. Each choice is made by
// chance among those that the bounds allow, and a dive that gets stuck makes way for a new one.
#include "measure/rare/hunt.h"

#include <math.h>

#include "ir/passes.h"

// In the renderer's cycles.
constexpr double WORK_FOR_GATE = 300;
constexpr double WORK_FOR_BOUND = 2e4;

constexpr int BOUNDS_IN_DIVE = 96;
constexpr int FINEST_HALVING = 28; // of a dial: a few milliseconds in a day
constexpr int PLAIN_HALVING = 8;   // of a parameter, towards its default
constexpr int PROOF_HALVINGS = 4;  // of the picture

// The settings of a frame's dials that are tried. The last aspect is the widest, and the buttons
// are no pointer, a pointer, and then each kind of press.
constexpr double TALL = 0.03;
static const double SIDES[] = {0, 0.35, 0.7, 1}, ASPECTS[] = {0, TALL, 0.25, 0.64, 1};
static const double BUTTONS[] = {0, 0.4, 0.55, 0.7, 1};

typedef struct {
    double dials[FRAME_DIALS];
} Frame;

struct Hunt {
    Arena *arena, *results;
    Lens *lens;
    Scope scope;
    int term;
    Influence *influence;
    Dice dice;
    LIST(Frame) frames;  // in which the term may yet show
    int themes, buttons; // how many of each make a difference
    int dial_count;
    double *low, *high; // a box of dials

    float wanted;
    bool is_plain;   // see hunt_plainly
    int bounds_left; // in this dive
    Glimpse best;
};

static Scene scene_at(const Hunt *hunt, Arena *arena, const double *dials) {
    return scene_from_dials(arena, &hunt->lens->terms.program->uniforms, hunt->scope, dials);
}

static double bound_between(Hunt *hunt, const Scene *one, const Scene *other, Rect area) {
    double bound = influence_within(hunt->influence, one, other, area);
    hunt->bounds_left--;
    hunt->lens->work += WORK_FOR_BOUND + WORK_FOR_GATE * influence_take_work(hunt->influence);
    return bound;
}

// Over the box of dials. A zeroed area is the whole picture.
static double bound(Hunt *hunt, Rect area) {
    g_autoptr(Arena) arena = arena_new();
    Scene low = scene_at(hunt, arena, hunt->low), high = scene_at(hunt, arena, hunt->high);
    return bound_between(hunt, &low, &high,
                         area.width ? area : (Rect){0, 0, low.width, low.height});
}

static bool may_show(Hunt *hunt) {
    return hunt->bounds_left > 0 && bound(hunt, (Rect){}) >= hunt->wanted;
}

static void set_dial(Hunt *hunt, int dial, double low, double high) {
    hunt->low[dial] = low;
    hunt->high[dial] = high;
}

static void roll_dial(Hunt *hunt, int dial) {
    hunt->low[dial] = hunt->high[dial] = dice_roll(&hunt->dice, hunt->low[dial], hunt->high[dial]);
}

// Returns the whole picture.
static Rect enter_frame(Hunt *hunt, const Frame *frame) {
    for (int dial = 0; dial < hunt->dial_count; dial++)
        set_dial(hunt, dial, dial < FRAME_DIALS ? frame->dials[dial] : 0,
                 dial < FRAME_DIALS ? frame->dials[dial] : 1);
    g_autoptr(Arena) arena = arena_new();
    Scene scene = scene_at(hunt, arena, hunt->low);
    return (Rect){0, 0, scene.width, scene.height};
}

static bool fix_by_halving(Hunt *hunt, int dial, double low, double high, int halvings) {
    const double ends[] = {low, (low + high) / 2, high};
    bool is_drawn_back = hunt->is_plain && dial >= DIAL_PARAMETERS && halvings < PLAIN_HALVING;
    int first = is_drawn_back ? ends[1] < DIAL_AT_DEFAULT : dice_roll(&hunt->dice, 0, 1) < 0.5;
    for (int i = 0; i < 2 && halvings < FINEST_HALVING; i++) {
        const double *half = &ends[first ^ i];
        set_dial(hunt, dial, half[0], half[1]);
        if (!may_show(hunt))
            continue;
        roll_dial(hunt, dial);
        if ((!is_drawn_back && may_show(hunt)) ||
            fix_by_halving(hunt, dial, half[0], half[1], halvings + 1))
            return true;
    }
    return false;
}

// Most dials do not matter, so many are tried at once.
static bool fix_dials(Hunt *hunt, int first, int end) {
    for (int dial = first; dial < end; dial++) {
        if (dial >= DIAL_PARAMETERS && (hunt->is_plain || hunt->scope.tries_switches))
            set_dial(hunt, dial, DIAL_AT_DEFAULT, DIAL_AT_DEFAULT);
        roll_dial(hunt, dial);
    }
    if (may_show(hunt))
        return true;
    for (int dial = first; dial < end; dial++)
        set_dial(hunt, dial, 0, 1);
    int middle = (first + end) / 2;
    return middle == first ? fix_by_halving(hunt, first, 0, 1, 0)
                           : fix_dials(hunt, first, middle) && fix_dials(hunt, middle, end);
}

static Rect half_of(Rect area, bool is_second) {
    bool is_wide = area.width > area.height;
    int *start = is_wide ? &area.x : &area.y, *length = is_wide ? &area.width : &area.height;
    *start += is_second ? *length / 2 : 0;
    *length = (*length + is_second) / 2;
    return area;
}

static bool look_at(Hunt *hunt, const Scene *scene, Rect area) {
    Grid grid = grid_over(area, &hunt->dice);
    Glimpse glimpse = lens_focus(hunt->lens, hunt->term, scene, grid);
    hunt->best = stronger(hunt->best, glimpse);
    return glimpse.strength >= hunt->wanted;
}

static bool search_area(Hunt *hunt, const Scene *scene, Rect area, int halvings) {
    bool is_smallest = MAX(area.width, area.height) <= LENS_SIDE;
    if ((is_smallest || halvings % 4 == 0) && look_at(hunt, scene, area))
        return true;
    if (is_smallest)
        return false;
    const Rect halves[] = {half_of(area, false), half_of(area, true)};
    const double bounds[] = {bound_between(hunt, scene, scene, halves[0]),
                             bound_between(hunt, scene, scene, halves[1])};
    // Loose bounds say little by their size.
    int first = fmin(bounds[0], bounds[1]) > hunt->wanted && dice_roll(&hunt->dice, 0, 1) < 0.5
                    ? bounds[1] <= bounds[0]
                    : bounds[1] > bounds[0];
    for (int i = 0; i < 2 && hunt->bounds_left > 0; i++)
        if (bounds[first ^ i] >= hunt->wanted &&
            search_area(hunt, scene, halves[first ^ i], halvings + 1))
            return true;
    return false;
}

// Bounds may be too loose to lead anywhere, so chance gets as much work as they had.
static void search_picture(Hunt *hunt, Scene scene) {
    Rect picture = {0, 0, scene.width, scene.height};
    double start = hunt->lens->work;
    bool is_found = search_area(hunt, &scene, picture, 0);
    double end = 2 * hunt->lens->work - start;
    while (!is_found && hunt->bounds_left <= 0 && hunt->lens->work < end)
        is_found = look_at(hunt, &scene, picture);
}

static int choose_frame(Hunt *hunt) {
    const Frame *frames = hunt->frames.items;
    int chosen = (int)dice_roll(&hunt->dice, 0, hunt->frames.count);
    for (int i = 0, start = chosen; hunt->is_plain && i < hunt->frames.count; i++) {
        int other = (start + i) % hunt->frames.count;
        chosen =
            frames[other].dials[DIAL_BUTTON] < frames[chosen].dials[DIAL_BUTTON] ? other : chosen;
    }
    return chosen;
}

Glimpse hunt_for(Hunt *hunt, float strength, double work) {
    hunt->wanted = strength;
    hunt->best = (Glimpse){};
    double end = hunt->lens->work + work;
    for (int dive = 1;
         hunt->frames.count && hunt->lens->work < end && hunt->best.strength < strength; dive++) {
        int chosen = choose_frame(hunt);
        enter_frame(hunt, &hunt->frames.items[chosen]);
        // Every second dive may go twice as far, every fourth four times, and so on.
        hunt->bounds_left = BOUNDS_IN_DIVE * (dive & -dive);
        if (!may_show(hunt)) {
            hunt->frames.items[chosen] = hunt->frames.items[--hunt->frames.count];
        } else if (fix_dials(hunt, FRAME_DIALS, hunt->dial_count)) {
            search_picture(hunt, scene_at(hunt, hunt->results, hunt->low));
        }
    }
    return hunt->best;
}

static bool is_idle_within(Hunt *hunt, Rect area, int halvings) {
    return bound(hunt, area) < VISIBLE ||
           (halvings < PROOF_HALVINGS && is_idle_within(hunt, half_of(area, false), halvings + 1) &&
            is_idle_within(hunt, half_of(area, true), halvings + 1));
}

bool hunt_proves_idle(Hunt *hunt) {
    for (; hunt->frames.count; hunt->frames.count--)
        if (!is_idle_within(hunt, enter_frame(hunt, &hunt->frames.items[hunt->frames.count - 1]),
                            0))
            return false;
    return true;
}

// Adds the frames of one size: one for each theme and each state of the pointer that matters.
static void add_frames(Hunt *hunt, double side, double aspect) {
    for (int button = 0; button < hunt->buttons; button++)
        for (int theme = 0; theme < hunt->themes; theme++)
            PUSH(hunt->arena, hunt->frames, (Frame){{side, aspect, theme, BUTTONS[button]}});
}

static void add_all_frames(Hunt *hunt) {
    hunt->frames.count = 0;
    for (size_t side = 0; side < G_N_ELEMENTS(SIDES); side++)
        for (size_t aspect = 0; aspect < G_N_ELEMENTS(ASPECTS); aspect++)
            add_frames(hunt, SIDES[side], ASPECTS[aspect]);
}

Glimpse hunt_plainly(Hunt *hunt, float strength, double work) {
    add_all_frames(hunt);
    hunt->is_plain = true;
    Glimpse glimpse = hunt_for(hunt, strength, work);
    hunt->is_plain = false;
    return glimpse;
}

Glimpse hunt_at_size(Hunt *hunt, int size, Scene moment, float strength, double work) {
    hunt->frames.count = 0;
    double side = size < EXTREME_SIZES ? size % 2 : dice_roll(&hunt->dice, 0, 1);
    static const double SHAPES[] = {1, TALL, 0.64};
    add_frames(hunt, side, SHAPES[size / 2 % G_N_ELEMENTS(SHAPES)]);
    Rect picture = enter_frame(hunt, hunt->frames.items);
    scene_resize(&moment, picture.width, picture.height);
    hunt->wanted = strength;
    hunt->best = (Glimpse){};
    hunt->bounds_left = 2 * BOUNDS_IN_DIVE;
    search_picture(hunt, moment);
    Glimpse same_moment = hunt->best;
    return same_moment.strength >= strength ? same_moment
                                            : stronger(same_moment, hunt_for(hunt, strength, work));
}

Hunt *hunt_new(Arena *arena, Arena *results, Lens *lens, Scope scope, int term, uint64_t seed) {
    int dial_count = scene_dial_count(&lens->terms.program->uniforms, scope);
    Hunt *hunt = NEW(arena, Hunt);
    *hunt = (Hunt){.arena = arena,
                   .results = results,
                   .lens = lens,
                   .scope = scope,
                   .term = term,
                   .influence = influence_new(arena, lens->terms.program, lens->muted, term),
                   .dice = {seed},
                   .dial_count = dial_count,
                   .low = NEW_ARRAY(arena, double, dial_count),
                   .high = NEW_ARRAY(arena, double, dial_count)};
    lens->work += WORK_FOR_GATE * influence_take_work(hunt->influence);
    const Program *program = lens->terms.program;
    bool has_pointer = ir_uses_input(program, INPUT_POINTER) ||
                       ir_uses_input(program, INPUT_PRESENCE) ||
                       ir_uses_input(program, INPUT_VELOCITY);
    hunt->buttons =
        ir_uses_input(program, INPUT_MOUSE) ? (int)G_N_ELEMENTS(BUTTONS) : 1 + has_pointer;
    hunt->themes = 1 + (scope.themes == SCRIM_BOTH_THEMES && ir_follows_theme(program));
    add_all_frames(hunt);
    return hunt;
}
