#include "recording.h"

#include <stdlib.h>

static double read_number(FILE *file) {
    char word[64];
    if (fscanf(file, "%63s", word) != 1)
        fail("the recording ends early");
    return strtod(word, nullptr);
}

int read_count(FILE *file, int most) {
    double count = read_number(file);
    if (!(count >= 0 && count <= most))
        fail("the recording has %g where %d is the most", count, most);
    return (int)count;
}

static void read_draw(FILE *file, Draw *draw) {
    draw->program = read_count(file, MOST_DRAWS - 1);
    draw->target = read_count(file, MOST_TARGETS - 1);
    draw->format = read_count(file, 2);
    draw->width = (int)read_number(file);
    draw->height = (int)read_number(file);
    draw->tiles = (int)read_number(file);
    draw->read_count = read_count(file, MOST_READS);
    for (int i = 0; i < draw->read_count; i++) {
        draw->reads[i].target = read_count(file, MOST_TARGETS - 1);
        draw->reads[i].is_linear = read_count(file, 1);
    }
    draw->floats = read_count(file, MOST_FLOATS);
    for (int i = 0; i < draw->floats; i++)
        draw->block[i] = (float)read_number(file);
}

void read_page(FILE *file, Page *page) {
    if (fscanf(file, "%31s", page->name) != 1)
        fail("the recording ends early");
    page->width = (int)read_number(file);
    page->height = (int)read_number(file);
    page->ratio = (int)read_number(file);
    page->rate = read_number(file);
    page->moments = read_count(file, MOST_MOMENTS);
    for (int i = 0; i < 2 * page->moments; i++) {
        Frame *frame = &(i < page->moments ? page->exact : page->planned)[i % page->moments];
        frame->time = read_number(file);
        frame->count = read_count(file, MOST_DRAWS);
        for (int draw = 0; draw < frame->count; draw++)
            read_draw(file, &frame->draws[draw]);
    }
}

// As web/runtime/gpu/webgl.js does.
static void draw_pass(Player *player, const Draw *draw) {
    static const GLenum FORMATS[] = {GL_RGBA8, GL_RGBA16F, GL_RGBA32F};
    Target *target = &player->targets[draw->target];
    if (!target->texture)
        *target = gl_target(draw->width, draw->height, FORMATS[draw->format]);
    GLuint program = player->programs[draw->program];
    glUseProgram(program);
    glBufferData(GL_UNIFORM_BUFFER, draw->floats * (GLsizeiptr)sizeof(float), draw->block,
                 GL_DYNAMIC_DRAW);
    for (int unit = 0; unit < draw->read_count; unit++) {
        char name[32];
        snprintf(name, sizeof name, "texture%d", unit);
        glUniform1i(glGetUniformLocation(program, name), unit);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, player->targets[draw->reads[unit].target].texture);
        GLint filter = draw->reads[unit].is_linear ? GL_LINEAR : GL_NEAREST;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, draw->width, draw->height);
    if (!draw->tiles)
        glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, draw->tiles ? 6 * draw->tiles : 3);
}

void player_draw(Player *player, const Frame *frame) {
    for (int i = 0; i < frame->count; i++)
        draw_pass(player, &frame->draws[i]);
}

void player_free(const Player *player) {
    for (const Target *target = player->targets; target < player->targets + MOST_TARGETS;
         target++) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->texture);
    }
}
