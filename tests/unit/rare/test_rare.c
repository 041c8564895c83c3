// Each shader in shaders/ hides a white thing in a dark sky. The search must find it, and the plan
// must draw it at moments that the search was never told of.
#include "compile/shader.h"
#include "frame/executor.h"
#include "measure/rare/rare.h"
#include "measure/tune/fit.h"
#include "support/unit.h"

static const Scope EVERYTHING = {.varies_colors = true, .varies_numbers = true};

// No sky has this much red.
constexpr int BRIGHT = 60;

static void free_shader(void *shader) {
    scrim_shader_free(shader);
}

static const ScrimShader *must_open(Arena *arena, const char *name, const char *text) {
    g_autoptr(Log) log = scrim_log_new();
    const char *path = arena_format(arena, TESTS_FOLDER "/unit/rare/shaders/%s.frag", name);
    ScrimShader *shader = scrim_shader_open(path, &(ScrimShaderOptions){.text = text}, log);
    assert_no_error(log);
    return arena_own(arena, shader, free_shader);
}

static const Rarities *rarities_of(Arena *arena, const ScrimShader *shader) {
    const Rarities *rarities =
        rarities_find(arena, graph_main_pass(shader->graph)->program, EVERYTHING);
    assert_non_null(rarities);
    return rarities;
}

constexpr int SIDE = 16;

typedef struct {
    uint8_t rgba[SIDE * SIDE][4];
    int reddest;
} Patch;

static Patch draw_around(Executor *executor, const Scene *scene, int x, int y) {
    g_autoptr(Log) log = scrim_log_new();
    Rect window = {CLAMP(x - SIDE / 2, 0, scene->width - SIDE),
                   CLAMP(y - SIDE / 2, 0, scene->height - SIDE), SIDE, SIDE};
    Patch patch = {};
    assert_true(executor_draw(executor, scene, window, patch.rgba[0], log));
    for (int i = 0; i < SIDE * SIDE; i++)
        patch.reddest = MAX(patch.reddest, patch.rgba[i][0]);
    return patch;
}

static const char *const THINGS[] = {
    "beacon",    "box",           "by_case",         "by_corner",
    "by_date",   "by_parameter",  "by_ratio",        "by_scroll",
    "cone",      "day_and_night", "fireflies",       "glint",
    "late",      "marched",       "meteor",          "moon_and_star",
    "once",      "ramp",          "ring_and_beacon", "ring_on_click",
    "slow_line", "shooting_star", "sliver",          "sparse_stars"};

TEST(every_thing_is_sighted) {
    for (size_t i = 0; i < G_N_ELEMENTS(THINGS); i++) {
        const ScrimShader *shader = must_open(arena, THINGS[i], nullptr);
        const Rarities *rarities = rarities_of(arena, shader);
        Executor *executor = executor_new(arena, pipelines_new(arena, shader->graph, log));
        int reddest = 0;
        EACH (sighting, rarities->sightings)
            reddest = MAX(
                reddest, draw_around(executor, &sighting->scene, sighting->x, sighting->y).reddest);
        if (reddest < BRIGHT || rarities->unseen.count)
            fail_msg("%s: the reddest sighting has %d, and %d terms are unseen", THINGS[i], reddest,
                     rarities->unseen.count);
    }
}

static bool are_alike(const Patch *one, const Patch *other) {
    int sum = 0, most = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int error = abs(one->rgba[i][0] - other->rgba[i][0]);
        sum += error;
        most = MAX(most, error);
    }
    return sum <= 6 * SIDE * SIDE && most < BRIGHT;
}

// Returns at how many moments the thing showed.
static int hold_plan_to_thing(const char *name, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const ScrimShader *shader = must_open(arena, name, nullptr);
    PageGraph page = shader_for_page(arena, shader, false, log);
    Executor *exact = executor_new(arena, pipelines_new(arena, shader->graph, log));
    Executor *planned = executor_new(arena, pipelines_new(arena, page.graph, log));
    int moments = 0;
    for (int side = 390; side < 2000; side += 1050) {
        Scope scope = {side, side, .varies_numbers = true};
        const Rarities *others =
            rarities_find(arena, graph_main_pass(shader->graph)->program, scope);
        EACH (at, others->sightings) {
            Patch truth = draw_around(exact, &at->scene, at->x, at->y);
            Patch drawn = draw_around(planned, &at->scene, at->x, at->y);
            moments += truth.reddest >= BRIGHT;
            if (!are_alike(&truth, &drawn))
                fail_msg("%s is lost at %dx%d by %s", name, at->scene.width, at->scene.height,
                         page.summary);

            const Formula *rate = page.graph->frame_rate;
            double frames = rate ? fit_evaluate(page.graph, rate, &at->scene) : 0;
            Scene before = at->scene;
            before.time -= frames ? 1 / frames : 0;
            Patch last = draw_around(exact, &before, at->x, at->y);
            if (frames < NOMINAL_FRAME_RATE && !are_alike(&truth, &last))
                fail_msg("%s jumps between the frames of %s", name, page.summary);
        }
    }
    return moments;
}

TEST(every_plan_keeps_its_thing) {
    for (size_t i = 0; i < G_N_ELEMENTS(THINGS); i++)
        assert_true(hold_plan_to_thing(THINGS[i], log) > 0);
}

// A plan's step may shorten with the time, or under a press, for the sake of something else.
TEST(a_plan_keeps_its_thing_wherever_it_shows) {
    static const struct {
        const char *name;
        double time;
        int x, y;
    } MOMENTS[] = {{"slow_line", 2040, 0, 720}, {"ring_and_beacon", 13.2, 432, 432}};
    for (size_t i = 0; i < G_N_ELEMENTS(MOMENTS); i++) {
        const ScrimShader *shader = must_open(arena, MOMENTS[i].name, nullptr);
        const Graph *graphs[] = {shader->graph, shader_for_page(arena, shader, false, log).graph};
        Patch patches[2];
        for (int which = 0; which < 2; which++)
            patches[which] = draw_around(
                executor_new(arena, pipelines_new(arena, graphs[which], log)),
                &(Scene){2560, 1440, .time = MOMENTS[i].time}, MOMENTS[i].x, MOMENTS[i].y);
        assert_true(patches[0].reddest >= BRIGHT && are_alike(&patches[0], &patches[1]));
    }
}

static const Rarities *rarities_of_thing(Arena *arena, const char *expression) {
    const char *text = arena_format(arena,
                                    "#include \"sky.glsl\"\nuniform float knob; // = 0.5 [0, 1]\n"
                                    "float thing(vec2 uv, vec2 at) { return %s; }\n",
                                    expression);
    return rarities_of(arena, must_open(arena, "thing", text));
}

TEST(what_cannot_happen_is_proved_idle) {
    static const char *const IDLE[] = {
        "step(1.5, sin(iTime) * cos(at.x))",
        "knob > 2.0 ? 1.0 : 0.0",
        "max(0.0, fract(iTime) - 1.0)",
        "float(iDate.y > 11.5 || iTime < 0.0 || at.x > iResolution.x + 2.0)",
        "exp(-1000.0 * distance(uv, vec2(-1.0)))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(IDLE); i++)
        if (rarities_of_thing(arena, IDLE[i])->unseen.count)
            fail_msg("%s is left in doubt", IDLE[i]);
}

TEST(effects_are_not_left_in_doubt) {
    // The last three have a branch for a picture that is absent.
    static const char *const EFFECTS[] = {"aurora", "scales", "dither", "glass", "halftone"};
    for (size_t i = 0; i < G_N_ELEMENTS(EFFECTS); i++) {
        g_autoptr(ScrimShader) shader = scrim_shader_open(EFFECTS[i], nullptr, log);
        if (rarities_of(arena, shader)->unseen.count)
            fail_msg("%s is left in doubt", EFFECTS[i]);
    }
}

TEST(what_is_neither_found_nor_ruled_out_is_reported) {
    // One pixel of one frame in a thousand million.
    const Rarities *rarities =
        rarities_of_thing(arena, "float((uint(at.x) * 2654435761u ^ uint(at.y) * 2246822519u ^ "
                                 "uint(iFrame) * 3266489917u) == 12345u)");
    assert_true(rarities->unseen.count > 0);
    assert_int_equal(rarities->unseen.items[0].line, 3);
}

TEST(what_is_everywhere_needs_no_sighting) {
    const Rarities *rarities =
        rarities_of_thing(arena, "0.6 * smoothstep(-1.0, 1.0, sin(9.0 * uv.x + iTime))");
    assert_int_equal(rarities->unseen.count, 0);
    EACH (sighting, rarities->sightings)
        assert_int_not_equal(sighting->where.line, 3);
}

SUITE(test_rare, cmocka_unit_test(every_thing_is_sighted),
      cmocka_unit_test(every_plan_keeps_its_thing),
      cmocka_unit_test(a_plan_keeps_its_thing_wherever_it_shows),
      cmocka_unit_test(effects_are_not_left_in_doubt),
      cmocka_unit_test(what_cannot_happen_is_proved_idle),
      cmocka_unit_test(what_is_neither_found_nor_ruled_out_is_reported),
      cmocka_unit_test(what_is_everywhere_needs_no_sighting))
