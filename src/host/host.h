// All that scrim asks of the system. The rest of src/ calls nothing else that touches it, which is
// what lets the same C run as a program (native/) and as WebAssembly (wasm/).
// Any thread may call these. Paths have / between folders.
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "host/glslang.h"

// Why a call failed, in words for the user; nullptr when it did not.
typedef const char *Failure;

// What the host returns is in the caller's arena, and is followed by a zero.
typedef struct {
    const char *data;
    size_t size;
} Bytes;

// Reading files. Links are followed.

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size, device, inode;
    int64_t modified, changed; // in microseconds since 1970
} FileStatus;

FileStatus host_status(const char *path);

// Reads until the end, or until it has `limit` bytes.
Failure host_read(Arena *arena, const char *path, uint64_t offset, size_t limit, Bytes *bytes);

// The names in a folder, in no order, ended by nullptr.
Failure host_list(Arena *arena, const char *folder, const char ***names);

// From the root, with no . or .. in it. The real path has no links either, and is nullptr for a
// file that is missing.
const char *host_absolute_path(Arena *arena, const char *path);
const char *host_real_path(Arena *arena, const char *path);

// Writing files. Only src/output/ does.

constexpr int HOST_STANDARD_OUTPUT = 1;

// Opens a file to add to its end, and makes it if need be.
Failure host_open(const char *path, int *file);
Failure host_write(int file, const void *data, size_t size);
Failure host_close(int file);

// Makes an empty file, which the host removes if the program is interrupted.
Failure host_make_temporary(Arena *arena, const char *folder, const char **path);
Failure host_make_folders(const char *path);
Failure host_remove(const char *path);

// Renames each of `from` over its `to`, with no interruption in between. `done` counts them.
Failure host_rename(const char *const *from, const char *const *to, int count, int *done);

// Threads. GLib's locks and C's atomics work on every host.

// How many threads can work at once: OMP_NUM_THREADS, or else the processor's cores.
int host_thread_count();

// Calls `task` with each index below `count`, begun in order, and returns when all have ended.
// The caller and any idle threads share the work, so calls may nest.
typedef void HostTask(void *context, int index);
void host_parallel(int count, HostTask *task, void *context);

// Generated code: machine code, or on a WebAssembly host a module that imports env.memory.

typedef struct HostCode HostCode;

// nullptr where the system forbids it.
HostCode *host_load_code(Arena *arena, const void *code, size_t size);

// Adding a function's offset in the machine code, or its place among the module's exports, gives
// a pointer to it. That is good on this thread only, until it next asks for a base.
uintptr_t host_code_base(const HostCode *code);

// Images.

// 8-bit sRGB with alpha, rows from the top, tightly packed.
typedef struct {
    int width, height;
    uint8_t *rgba;
} Image;

static inline size_t image_bytes(Image image) {
    return (size_t)image.width * image.height * 4;
}

typedef enum { IMAGE_PNG, IMAGE_JPEG, IMAGE_WEBP, IMAGE_AVIF } ImageFormat;

typedef struct {
    ImageFormat format;
    int quality; // up to 100; 0 is lossless
    int effort;  // PNG's compression, or WebP's or AVIF's effort; 0 is the encoder's default
} Encoding;

// Upright, in sRGB, with straight alpha, and scaled down if a side is over `max_side`.
Failure host_decode_image(Arena *arena, const char *path, int max_side, Image *image);
Failure host_encode_image(Arena *arena, Image straight, bool has_alpha, Encoding encoding,
                          Bytes *bytes);

// Other programs.

typedef struct HostProgram HostProgram;

// `words` ends with nullptr. A program that was started must be finished, while the arena lives.
Failure host_start_program(Arena *arena, const char *const *words, HostProgram **program);

// Writes to its standard input. False once it has stopped reading.
bool host_feed_program(HostProgram *program, const void *data, size_t size);

// Ends its input and waits for it. Returns whether it succeeded, with its standard error.
bool host_finish_program(HostProgram *program, const char **errors);

// glslang, kept where it cannot crash, hang or exhaust its caller.

// The bytes are aligned for any type, and followed by a zero.
GlslangReply host_glslang(Arena *arena, GlslangJob job, const char *text);

// HTTP, on the loopback address only.

typedef struct {
    const char *key, *value;
} HttpField;

typedef struct {
    Arena *arena; // lives until the response is sent
    const char *method;
    const char *path;       // decoded, without the query
    const char *host;       // the Host header, or nullptr
    const HttpField *query; // decoded, ended by a field with no key
} HttpRequest;

typedef struct {
    int status;
    const HttpField *headers; // ended by a field with no key
    Bytes body;
    const char *file; // to send in place of the body
} HttpResponse;

// Each request has a thread of its own, where the host has threads.
typedef HttpResponse HttpHandler(void *context, const HttpRequest *request);

// A `port` of 0 becomes any free one. Freeing the arena waits for the requests under way.
Failure host_listen(Arena *arena, int *port, HttpHandler *handler, void *context);

// The process.

const char *host_environment(const char *name);

// The rest are for the command line alone. A library leaves the process to its caller.

// From now on an interruption removes the temporary files before it ends the process.
void host_start_process();

// Makes the next interruption end host_await_interruption instead of the process.
void host_catch_interruption();
void host_await_interruption();

// Whether standard error is one.
bool host_has_terminal();
