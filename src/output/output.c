#include "output/output.h"

#include <string.h>

constexpr int MARK_WITHIN = 500;

OutputFile *output_add(Output *output, const char *path, const void *data, size_t size) {
    PUSH(output->arena, output->files, (OutputFile){.path = path, .data = data, .size = size});
    return &output->files.items[output->files.count - 1];
}

OutputFile *output_add_text(Output *output, const char *path, const char *text) {
    return output_add(output, path, text, strlen(text));
}

const OutputFile *output_find(const Output *output, const char *path) {
    EACH (file, output->files) {
        if (g_str_equal(file->path, path))
            return file;
    }
    return nullptr;
}

bool output_is_ours(const char *text, size_t size) {
    return g_strstr_len(text, (gssize)MIN(size, MARK_WITHIN), "Made by scrim") != nullptr;
}

bool output_write(Output *output, Claim claim, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Destination *destination = destination_open(arena, claim);
    return destination_write(destination, output, log) && destination_sweep(destination, log);
}
