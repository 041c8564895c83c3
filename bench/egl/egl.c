// Contexts, programs and targets for the benchmarks.
#include "egl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The vertex shader is built in, so that the programs can be carried to another machine alone.
extern const char COVER_SHADER[];
__asm__(".pushsection .rodata\nCOVER_SHADER: .incbin \"cover.vert\"\n.byte 0\n.popsection");

void fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    exit(1);
}

char *read_text(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = nullptr;
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0)
        fail("cannot read %s", path);
    fclose(file);
    return text;
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool start_on(EGLDisplay display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_ES_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void egl_start(void) {
    enum { MOST_DEVICES = 16 };
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (query)
        query(MOST_DEVICES, devices, &count);
    for (int i = 0; i < count; i++)
        if (start_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr)))
            return;
    fail("EGL has no device with OpenGL ES 3 (error 0x%x)", eglGetError());
}

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[4096];
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        fprintf(stderr, "%s\n", log);
    }
    glAttachShader(program, shader);
}

GLuint gl_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex ? vertex : COVER_SHADER);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, nullptr, log);
        fprintf(stderr, "%s\n", log);
    }
    return is_linked ? program : 0;
}

Target gl_target(int width, int height, GLenum format) {
    Target target = {.width = width, .height = height};
    glGenTextures(1, &target.texture);
    glBindTexture(GL_TEXTURE_2D, target.texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("cannot draw into a %dx%d texture of format 0x%x", width, height, format);
    glViewport(0, 0, width, height);
    return target;
}

void gl_uniform(GLuint program, const char *name, const float value[4]) {
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program, 1, &name, &index);
    if (index == GL_INVALID_INDEX)
        return;
    GLint type = 0, location = glGetUniformLocation(program, name);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    switch (type) {
    case GL_FLOAT: glUniform1fv(location, 1, value); break;
    case GL_FLOAT_VEC2: glUniform2fv(location, 1, value); break;
    case GL_FLOAT_VEC3: glUniform3fv(location, 1, value); break;
    case GL_FLOAT_VEC4: glUniform4fv(location, 1, value); break;
    default: glUniform1i(location, (int)value[0]);
    }
}

void gl_inputs(GLuint program, int width, int height, double time) {
    enum { FRAME_RATE = 60, MOST_NAMES = 6 };
    float wide = (float)width, tall = (float)height;
    const struct {
        const char *names[MOST_NAMES];
        float value[4];
    } inputs[] = {
        {{"resolution", "iResolution", "u_resolution", "uResolution", "res", "size"},
         {wide, tall, 1}},
        {{"time", "iTime", "iGlobalTime", "u_time", "uTime", "t"}, {(float)time}},
        {{"pointer", "u_mouse"}, {wide / 2, tall / 2}},
        {{"date", "iDate"}, {2000, 0, 1, (float)time}},
        {{"pixel_ratio"}, {1}},
        {{"iFrame"}, {(float)(time * FRAME_RATE)}},
        {{"iFrameRate"}, {FRAME_RATE}},
        {{"iTimeDelta"}, {1.0F / FRAME_RATE}},
    };
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        for (int j = 0; j < MOST_NAMES && inputs[i].names[j]; j++)
            gl_uniform(program, inputs[i].names[j], inputs[i].value);
}

void gl_dump(Target target) {
    size_t pitch = (size_t)target.width * 4;
    char *rgba = malloc(pitch * target.height);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (int row = target.height - 1; row >= 0; row--)
        fwrite(rgba + row * pitch, 1, pitch, stdout);
    free(rgba);
}
