// Draws a whole GLSL ES 3.00 fragment shader through EGL. The last frame goes to standard output as
// raw RGBA; the driver's name and the seconds from source text to that frame go to standard error.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "egl.h"

enum { FRAME_RATE = 30, FIRST_SETTING = 6, TEXTURE_SIDE = 256 };

static void set_uniform(GLuint program, char *setting) {
    const char *name = strtok(setting, "=");
    float value[4] = {0};
    const char *number = strtok(nullptr, ",");
    for (int i = 0; i < 4 && number; i++, number = strtok(nullptr, ","))
        value[i] = strtof(number, nullptr);
    gl_uniform(program, name, value);
}

// Every sampler reads the first unit: a square of raw RGBA, repeating and with mipmaps.
static void load_texture(const char *path) {
    static unsigned char texels[TEXTURE_SIDE * TEXTURE_SIDE * 4];
    FILE *file = fopen(path, "rb");
    if (!file || fread(texels, sizeof texels, 1, file) != 1)
        fail("cannot read %s", path);
    fclose(file);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TEXTURE_SIDE, TEXTURE_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

int main(int argc, char **argv) {
    if (argc < FIRST_SETTING)
        fail("usage: egl-draw FILE WIDTH HEIGHT TIME FRAMES [NAME=X[,Y...]]... [@TEXTURE]");
    int width = (int)strtol(argv[2], nullptr, 10), height = (int)strtol(argv[3], nullptr, 10),
        frames = (int)strtol(argv[5], nullptr, 10);
    egl_start();
    Target target = gl_target(width, height, GL_RGBA8);

    double start = now();
    char *source = read_text(argv[1]);
    GLuint program = gl_program(nullptr, source);
    free(source);
    if (!program)
        fail("the driver refuses %s", argv[1]);
    glUseProgram(program);
    for (int i = FIRST_SETTING; i < argc; i++)
        if (argv[i][0] == '@')
            load_texture(argv[i] + 1);
        else
            set_uniform(program, argv[i]);
    for (int frame = 0; frame < frames; frame++) {
        gl_inputs(program, width, height, strtod(argv[4], nullptr) + (double)frame / FRAME_RATE);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFinish();
    }
    fprintf(stderr, "%s\n%.6f\n", glGetString(GL_RENDERER), now() - start);
    gl_dump(target);
    return 0;
}
