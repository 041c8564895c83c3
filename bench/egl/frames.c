// Replays the frames that bench/frames/record.js took from a page, and times them against the same
// shaders unchanged. Each argument is a folder of one shader's recording.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "egl.h"

enum { WIDTH = 2880, HEIGHT = 1800, MOST_DRAWS = 8, MOST_FLOATS = 1024, TIME_FLOAT = 4 };

static const double MOMENTS[] = {2.1, 7.3, 31.9, 140.7};
enum { MOMENT_COUNT = sizeof MOMENTS / sizeof *MOMENTS };
static const double LEAST_SECONDS = 0.03;

typedef struct {
    GLuint program;
    int width, height, vertices, has_floats, is_baked;
    int reads; // an earlier draw, or -1
    int draws_layer;
    Target target;
} Draw;

typedef struct {
    float block[MOST_FLOATS];
    int floats; // 0 for a shader whose inputs go by name
    Draw draws[MOST_DRAWS];
    int count;
    Target canvas;
} Frame;

static GLuint load_program(const char *vertex_path, const char *fragment_path) {
    char *vertex = vertex_path ? read_text(vertex_path) : nullptr;
    char *fragment = read_text(fragment_path);
    GLuint program = gl_program(vertex, fragment);
    free(vertex);
    free(fragment);
    return program;
}

static Target layer_for(const Draw *draw) {
    Target target = gl_target(draw->width, draw->height, draw->has_floats ? GL_RGBA32F : GL_RGBA8);
    GLint filter = draw->has_floats ? GL_NEAREST : GL_LINEAR;
    glBindTexture(GL_TEXTURE_2D, target.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return target;
}

static int next_int(char **text) {
    return (int)strtol(*text, text, 10);
}

// The file is all numbers: the block with its length, then the draws with their count.
static void load_frame(const char *name, Frame *frame) {
    char *text = read_text(name), *at = text;
    *frame = (Frame){.floats = next_int(&at)};
    for (int i = 0; i < frame->floats && i < MOST_FLOATS; i++)
        frame->block[i] = strtof(at, &at);
    frame->count = next_int(&at);
    if (frame->floats > MOST_FLOATS || frame->count > MOST_DRAWS)
        fail("%s is too large", name);
    for (int i = 0; i < frame->count; i++) {
        Draw *draw = &frame->draws[i];
        int *fields[] = {&draw->width,    &draw->height, &draw->vertices,   &draw->has_floats,
                         &draw->is_baked, &draw->reads,  &draw->draws_layer};
        for (size_t field = 0; field < sizeof fields / sizeof *fields; field++)
            *fields[field] = next_int(&at);
        char vertex[64], fragment[64];
        snprintf(vertex, sizeof vertex, "%s%d.vert", name, i);
        snprintf(fragment, sizeof fragment, "%s%d.frag", name, i);
        draw->program = load_program(vertex, fragment);
        if (!draw->program)
            fail("the driver refuses %s", fragment);
        if (!draw->draws_layer && !frame->canvas.texture)
            frame->canvas = gl_target(draw->width, draw->height, GL_RGBA8);
        draw->target = draw->draws_layer ? layer_for(draw) : frame->canvas;
    }
    free(text);
}

static void load_unchanged(Frame *frame) {
    *frame = (Frame){.count = 1, .canvas = gl_target(WIDTH, HEIGHT, GL_RGBA8)};
    frame->draws[0] = (Draw){.program = load_program(nullptr, "unchanged.frag"),
                             .width = WIDTH,
                             .height = HEIGHT,
                             .vertices = 3,
                             .reads = -1,
                             .target = frame->canvas};
}

static void free_frame(const Frame *frame) {
    for (const Draw *draw = frame->draws; draw < frame->draws + frame->count; draw++) {
        glDeleteProgram(draw->program);
        glDeleteFramebuffers(1, &draw->target.framebuffer);
        glDeleteTextures(1, &draw->target.texture);
    }
}

static void draw_frame(Frame *frame, double time, bool bakes) {
    frame->block[TIME_FLOAT] = (float)time;
    glBufferSubData(GL_UNIFORM_BUFFER, 0, frame->floats * (GLsizeiptr)sizeof(float), frame->block);
    for (const Draw *draw = frame->draws; draw < frame->draws + frame->count; draw++) {
        if (draw->is_baked && !bakes)
            continue;
        glBindFramebuffer(GL_FRAMEBUFFER, draw->target.framebuffer);
        glBindTexture(GL_TEXTURE_2D,
                      draw->reads < 0 ? 0 : frame->draws[draw->reads].target.texture);
        glUseProgram(draw->program);
        if (!frame->floats) {
            gl_inputs(draw->program, WIDTH, HEIGHT, time);
            gl_uniform(draw->program, "pixel_ratio", (float[4]){2});
        }
        glViewport(0, 0, draw->width, draw->height);
        glDrawArrays(GL_TRIANGLES, 0, draw->vertices);
    }
}

static double milliseconds_a_frame(Frame *frame) {
    draw_frame(frame, 0, true);
    glFinish();
    for (int rounds = 1;; rounds *= 2) {
        double start = now();
        for (int i = 0; i < rounds * MOMENT_COUNT; i++)
            draw_frame(frame, MOMENTS[i % MOMENT_COUNT], false);
        glFinish();
        double spent = now() - start;
        if (spent >= LEAST_SECONDS)
            return 1000 * spent / (rounds * MOMENT_COUNT);
    }
}

// The canvas as a browser stretches it. The caller frees it.
static unsigned char *capture(Frame *frame, double time, Target window) {
    draw_frame(frame, time, false);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window.framebuffer);
    glBlitFramebuffer(0, 0, frame->canvas.width, frame->canvas.height, 0, 0, WIDTH, HEIGHT,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    unsigned char *rgba = malloc((size_t)4 * WIDTH * HEIGHT);
    glBindFramebuffer(GL_FRAMEBUFFER, window.framebuffer);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba;
}

typedef struct {
    double psnr, off;
} Difference;

static Difference worst_difference(Frame *tuned, Frame *full, Target window) {
    Difference worst = {INFINITY, 0};
    for (int moment = 0; moment < MOMENT_COUNT; moment++) {
        unsigned char *a = capture(tuned, MOMENTS[moment], window);
        unsigned char *b = capture(full, MOMENTS[moment], window);
        double squares = 0, off = 0;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            bool is_off = false;
            for (int i = 4 * pixel; i < 4 * pixel + 3; i++) {
                squares += (a[i] - b[i]) * (a[i] - b[i]);
                is_off |= abs(a[i] - b[i]) > 8;
            }
            off += is_off;
        }
        worst.psnr = fmin(worst.psnr, 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / squares));
        worst.off = fmax(worst.off, off / (WIDTH * HEIGHT));
        free(a);
        free(b);
    }
    return worst;
}

static void bind_block(void) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, MOST_FLOATS * sizeof(float), nullptr, GL_DYNAMIC_DRAW);
}

int main(int argc, char **argv) {
    char home[4096];
    if (argc < 2 || !getcwd(home, sizeof home))
        fail("usage: egl-frames FOLDER...");
    egl_start();
    bind_block();
    Target window = gl_target(WIDTH, HEIGHT, GL_RGBA8);
    printf("%s\n%-24s unchanged ms  tuned ms     gain     dB   %% off\n", glGetString(GL_RENDERER),
           "shader");

    double logs = 0, least = INFINITY;
    int timed = 0, different = 0;
    for (int i = 1; i < argc; i++) {
        if (chdir(home) || chdir(argv[i]))
            fail("cannot enter %s", argv[i]);
        Frame unchanged, tuned, full;
        load_unchanged(&unchanged);
        if (!unchanged.draws[0].program) {
            printf("%-24s the driver refuses the unchanged source\n", argv[i]);
            free_frame(&unchanged);
            continue;
        }
        load_frame("auto", &tuned);
        load_frame("full", &full);
        double before = milliseconds_a_frame(&unchanged), after = milliseconds_a_frame(&tuned);
        Difference worst = worst_difference(&tuned, &full, window);
        printf("%-24s %12.3f %9.3f %8.2f %6.1f %7.3f\n", argv[i], before, after, before / after,
               worst.psnr, 100 * worst.off);
        fflush(stdout);
        timed++;
        logs += log(before / after);
        least = fmin(least, before / after);
        different += worst.psnr < 45 || worst.off > 0.001;
        free_frame(&unchanged);
        free_frame(&tuned);
        free_frame(&full);
    }
    printf("%.2fx over %d shaders; the least %.2fx; %d different\n", exp(logs / timed), timed,
           least, different);
    return 0;
}
