// OpenGL ES 3 without a window, on nothing but EGL, GLES and the C library. A failure of the
// system ends the program with a message.
#pragma once

#include <GLES3/gl3.h>

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// A text file, which the caller frees.
char *read_text(const char *path);

// Seconds on a steady clock.
double now(void);

// Makes a context current, on the first device that gives one. __EGL_VENDOR_LIBRARY_FILENAMES
// chooses between drivers.
void egl_start(void);

// A null vertex shader stands for one triangle that covers the viewport. Gives 0, after the
// driver's messages, for a program that it refuses.
GLuint gl_program(const char *vertex, const char *fragment);

typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Target;

// A texture of that format, bound for drawing.
Target gl_target(int width, int height, GLenum format);

// Sets a float, integer or vector uniform of the program in use, if it has one of that name.
void gl_uniform(GLuint program, const char *name, const float value[4]);

// Sets the size, the time and the other inputs under all their usual names, as `scrim render` does.
void gl_inputs(GLuint program, int width, int height, double time);

// Writes an 8-bit target to standard output as RGBA, rows from the top.
void gl_dump(Target target);
