// Plays Shadertoy buffers through EGL, 60 steps to a second. Each pass is a whole fragment shader
// and what its four channels read. The last is the image, whose last step goes to standard output.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "egl.h"

enum { STEP_RATE = 60, FIRST_PASS = 4, CHANNELS = 4, MOST_PASSES = 5 };

// Three letters: the pass from A, or -; n for nearest, or l; r for repeat, or c.
typedef struct {
    char pass, filter, wrap;
} Channel;

typedef struct {
    GLuint program;
    Channel channels[CHANNELS];
    Target drawn, spare;
} Pass;

static Target blank_target(int width, int height, GLenum format) {
    Target target = gl_target(width, height, format);
    glClear(GL_COLOR_BUFFER_BIT);
    return target;
}

static Pass open_pass(char **words, int width, int height, GLenum format) {
    char *source = read_text(words[0]);
    Pass pass = {.program = gl_program(nullptr, source),
                 .drawn = blank_target(width, height, format),
                 .spare = blank_target(width, height, format)};
    free(source);
    if (!pass.program || strlen(words[1]) != sizeof pass.channels)
        fail("cannot play %s", words[0]);
    memcpy(pass.channels, words[1], sizeof pass.channels);
    glUseProgram(pass.program);
    for (int i = 0; i < CHANNELS; i++) {
        char name[32];
        snprintf(name, sizeof name, "iChannel%d", i);
        glUniform1i(glGetUniformLocation(pass.program, name), i);
        snprintf(name, sizeof name, "iChannelResolution[%d]", i);
        glUniform3f(glGetUniformLocation(pass.program, name), (float)width, (float)height, 1);
    }
    return pass;
}

static void bind_channel(Channel channel, const Pass *passes) {
    GLint filter = channel.filter == 'n' ? GL_NEAREST : GL_LINEAR;
    GLint wrap = channel.wrap == 'r' ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glBindTexture(GL_TEXTURE_2D,
                  channel.pass == '-' ? 0 : passes[channel.pass - 'A'].drawn.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

static void draw_pass(Pass *pass, const Pass *passes, int step) {
    Target target = pass->spare;
    glUseProgram(pass->program);
    gl_inputs(pass->program, target.width, target.height, (double)step / STEP_RATE);
    for (int i = 0; i < CHANNELS; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        bind_channel(pass->channels[i], passes);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    pass->spare = pass->drawn;
    pass->drawn = target;
}

int main(int argc, char **argv) {
    int count = (argc - FIRST_PASS) / 2;
    if (count < 1 || count > MOST_PASSES)
        fail("usage: egl-passes WIDTH HEIGHT STEPS [FILE CHANNELS]...");
    int width = (int)strtol(argv[1], nullptr, 10), height = (int)strtol(argv[2], nullptr, 10),
        steps = (int)strtol(argv[3], nullptr, 10);
    egl_start();
    Pass passes[MOST_PASSES];
    for (int i = 0; i < count; i++)
        passes[i] = open_pass(&argv[FIRST_PASS + 2 * i], width, height,
                              i == count - 1 ? GL_RGBA8 : GL_RGBA32F);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++)
            draw_pass(&passes[i], passes, step);
        glFinish();
    }
    gl_dump(passes[count - 1].drawn);
    return 0;
}
