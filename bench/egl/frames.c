// Times the frames that bench/frames.bench.js recorded. Each argument is one shader's folder. A
// plan is held against the shader's unchanged source if that is there, and else against every
// pixel.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "recording.h"

enum { BLOCK_SIDE = 16, DISPLAY_RATE = 60, MOST_TURNS = 5 };
static const double LEAST_SECONDS = 0.02, ENOUGH_SECONDS = 0.6;

// A software renderer is timed by the processor, since other programs may share that.
static double clock_seconds(void) {
    bool is_software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    return is_software ? (double)clock() / CLOCKS_PER_SEC : now();
}

// One way to draw a page.
typedef struct {
    Player player;
    const Frame *frames;
    GLuint unchanged; // if set, this program is drawn in their place
} Way;

static void draw(Way *way, const Page *page, int moment) {
    if (!way->unchanged) {
        player_draw(&way->player, &way->frames[moment]);
        return;
    }
    Target *canvas = &way->player.targets[0];
    if (!canvas->texture)
        *canvas = gl_target(page->width, page->height, GL_RGBA8);
    glUseProgram(way->unchanged);
    gl_inputs(way->unchanged, page->width, page->height, way->frames[moment].time);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, page->width, page->height);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Flushing keeps a driver from dropping a frame that the next one covers.
static double milliseconds_a_frame(Way *way, const Page *page) {
    draw(way, page, 0);
    glFinish();
    for (int rounds = 1;; rounds *= 2) {
        int frames = rounds * (page->moments - 1);
        double start = clock_seconds();
        for (int i = 0; i < frames; i++) {
            draw(way, page, 1 + i % (page->moments - 1));
            glFlush();
        }
        glFinish();
        double spent = clock_seconds() - start;
        if (spent >= LEAST_SECONDS)
            return 1000 * spent / frames;
    }
}

// The canvas as a browser stretches it. The caller frees it.
static unsigned char *capture(const Way *way, Target window) {
    const Target *canvas = &way->player.targets[0];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window.framebuffer);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, window.width, window.height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    unsigned char *rgba = malloc((size_t)4 * window.width * window.height);
    glBindFramebuffer(GL_FRAMEBUFFER, window.framebuffer);
    glReadPixels(0, 0, window.width, window.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba;
}

typedef struct {
    double psnr, off; // the share of pixels that are off by more than 8/255
    double block;     // the greatest mean error of one, in steps of 1/255
} Difference;

// Between the frames that two ways drew last.
static Difference find_difference(const Way *first, const Way *second, const Page *page) {
    int width = page->width, height = page->height, columns = width / BLOCK_SIDE + 1;
    Player window = {.targets = {gl_target(width, height, GL_RGBA8)}};
    unsigned char *a = capture(first, window.targets[0]), *b = capture(second, window.targets[0]);
    int *blocks = calloc((size_t)columns * (height / BLOCK_SIDE + 1), sizeof *blocks), worst = 0;
    double squares = 0, off = 0;
    for (int pixel = 0; pixel < width * height; pixel++) {
        int *block = &blocks[pixel / width / BLOCK_SIDE * columns + pixel % width / BLOCK_SIDE];
        bool is_off = false;
        for (int i = 4 * pixel; i < 4 * pixel + 3; i++) {
            int error = abs(a[i] - b[i]);
            squares += error * error;
            is_off |= error > 8;
            *block += error;
        }
        off += is_off;
        worst = *block > worst ? *block : worst;
    }
    free(a);
    free(b);
    free(blocks);
    player_free(&window);
    return (Difference){10 * log10(255.0 * 255 * 3 * width * height / squares),
                        off / (width * height), worst / (3.0 * BLOCK_SIDE * BLOCK_SIDE)};
}

typedef struct {
    int pages, different;
    double frame_logs, second_logs, least;
} Totals;

static void time_page(const char *name, const Page *page, const GLuint *programs, GLuint unchanged,
                      Totals *totals) {
    Way exact = {.player.programs = programs, .frames = page->exact};
    Way planned = {.player.programs = programs, .frames = page->planned};
    Way source = {.frames = page->exact, .unchanged = unchanged};
    // Taking turns, and the best of several, leaves out what else the machine is doing.
    double before = INFINITY, after = INFINITY, start = clock_seconds();
    for (int turn = 0; turn < MOST_TURNS && clock_seconds() - start < ENOUGH_SECONDS; turn++) {
        before = fmin(before, milliseconds_a_frame(unchanged ? &source : &exact, page));
        after = fmin(after, milliseconds_a_frame(&planned, page));
    }
    double gain = before / after;
    if (unchanged)
        draw(&exact, page, page->moments - 1);
    Difference difference = find_difference(&planned, &exact, page);
    bool is_different = difference.psnr < 45 || difference.off > 0.001 || difference.block > 6;
    double rate = page->rate ? page->rate : DISPLAY_RATE;
    printf("%-16s %-8s %9.3f %9.3f %7.2f %4.0f %9.1f %5.1f %6.3f %5.1f%s\n", name, page->name,
           before, after, gain, rate, after * rate, difference.psnr, 100 * difference.off,
           difference.block, is_different ? " DIFFERENT" : "");
    fflush(stdout);

    totals->pages++;
    totals->different += is_different;
    totals->frame_logs += log(gain);
    totals->second_logs += log(gain * DISPLAY_RATE / rate);
    totals->least = fmin(totals->least, gain);
    player_free(&exact.player);
    player_free(&planned.player);
    player_free(&source.player);
}

static GLuint load_program(const char *vertex_path, const char *fragment_path) {
    char *vertex = vertex_path ? read_text(vertex_path) : nullptr;
    char *fragment = read_text(fragment_path);
    GLuint program = gl_program(vertex, fragment);
    free(vertex);
    free(fragment);
    return program;
}

static void time_shader(const char *name, Totals *totals) {
    static Page page;
    bool has_source = access("unchanged.frag", R_OK) == 0;
    GLuint unchanged = has_source ? load_program(nullptr, "unchanged.frag") : 0;
    if (has_source && !unchanged) {
        printf("%-16s the driver refuses the unchanged source\n", name);
        return;
    }
    FILE *file = fopen("frames", "r");
    if (!file)
        fail("%s holds no recording", name);
    GLuint programs[MOST_DRAWS] = {};
    for (int i = 0, count = read_count(file, MOST_DRAWS); i < count; i++) {
        char vertex[32], fragment[32];
        snprintf(vertex, sizeof vertex, "%d.vert", i);
        snprintf(fragment, sizeof fragment, "%d.frag", i);
        if (!(programs[i] = load_program(vertex, fragment)))
            fail("the driver refuses %s/%s", name, fragment);
    }
    for (int pages = read_count(file, 100); pages > 0; pages--) {
        read_page(file, &page);
        time_page(name, &page, programs, unchanged, totals);
    }
    fclose(file);
    for (int i = 0; i < MOST_DRAWS; i++)
        glDeleteProgram(programs[i]);
    glDeleteProgram(unchanged);
}

int main(int argc, char **argv) {
    char home[4096];
    if (argc < 2 || !getcwd(home, sizeof home))
        fail("usage: egl-frames FOLDER...");
    egl_start();
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    printf("%s\n%-16s %-8s before ms  after ms    gain rate  ms a sec    dB  %% off block\n",
           glGetString(GL_RENDERER), "shader", "page");

    Totals totals = {.least = INFINITY};
    for (int i = 1; i < argc; i++) {
        if (chdir(home) || chdir(argv[i]))
            fail("cannot enter %s", argv[i]);
        time_shader(argv[i], &totals);
    }
    printf("%.2fx a frame and %.2fx a second over %d pages; the least %.2fx; %d different\n",
           exp(totals.frame_logs / totals.pages), exp(totals.second_logs / totals.pages),
           totals.pages, totals.least, totals.different);
    return 0;
}
