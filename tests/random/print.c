// Prints a random shader for the browser tests: scrim-random SEED wgsl|glsl|ir
#include <stdio.h>

#include "ir/passes.h"
#include "random/generator.h"
#include "write/write.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: scrim-random SEED wgsl|glsl|ir\n", stderr);
        return 2;
    }
    g_autoptr(Arena) arena = arena_new();
    Program *program = random_program(arena, (guint32)g_ascii_strtoull(argv[1], nullptr, 10));
    ir_simplify(program);
    ir_prune(program);
    WriteOptions options = {.language =
                                g_str_equal(argv[2], "wgsl") ? LANGUAGE_WGSL : LANGUAGE_GLSL};
    fputs(g_str_equal(argv[2], "ir") ? ir_print(arena, program)
                                     : write_shader(arena, program, options),
          stdout);
    return 0;
}
