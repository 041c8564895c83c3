// The scrim program: finds the command, runs it, and prints what it had to say.
#include <stdio.h>

#include "base/suggest.h"
#include "cli/cli.h"
#include "host/host.h"

static const Command *const COMMANDS[] = {
    &BUILD_COMMAND,   &RENDER_COMMAND, &TRANSLATE_COMMAND, &CHECK_COMMAND,
    &GALLERY_COMMAND, &SERVE_COMMAND,  &LIST_COMMAND,      &NEW_COMMAND,
};

static void print_help(FILE *stream) {
    fputs("scrim turns a fragment shader into a web page background, and photos into a gallery.\n\n"
          "Usage: scrim COMMAND [OPTION...]\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        const Command *command = COMMANDS[i];
        fprintf(stream, "  %-9s %-15s  %s\n", command->name,
                command->operand ? command->operand : "", command->summary);
    }
    fputs("\nSOURCE is a Shadertoy, GLSL or WGSL file, or the name of a built-in effect.\n\n"
          "Examples:\n"
          "  scrim serve                              browse the effects\n"
          "  scrim build aurora -o site/aurora        write one, with the lines to paste\n"
          "  scrim build my.frag --set scale=3        do the same for your own shader\n"
          "  scrim gallery photos -o site/gallery     make a gallery\n\n"
          "`scrim COMMAND --help` lists a command's options.\n",
          stream);
}

static const Command *find_command(const char *name) {
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        names[i] = COMMANDS[i]->name;
        if (g_str_equal(names[i], name))
            return COMMANDS[i];
    }
    g_autoptr(Arena) arena = arena_new();
    cli_usage_error(&(Cli){}, "there is no command %s%s", name, suggest(arena, name, names));
    return nullptr;
}

static int run(const Command *command, int argc, char **argv) {
    Cli cli = {.command = command, .argc = argc, .argv = argv, .log = scrim_log_new()};
    cli_show_progress(&cli);
    int status = command->run(&cli);
    if (cli.has_helped)
        status = EXIT_DONE;
    cli_print_log(&cli);
    scrim_log_free(cli.log);
    g_strfreev((char **)cli.shader_options.settings);
    g_strfreev((char **)cli.shader_options.include_folders);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        perror("scrim: cannot write the output");
        return EXIT_BAD_INPUT;
    }
    return status;
}

int main(int argc, char **argv) {
    host_start_process();
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    if (g_str_equal(argv[1], "--version")) {
        printf("scrim %s\n", scrim_version());
        return EXIT_DONE;
    }
    bool wants_help = g_strv_contains((const char *[]){"help", "--help", "-h", nullptr}, argv[1]);
    if (wants_help && argc == 2) {
        print_help(stdout);
        return EXIT_DONE;
    }

    const Command *command = find_command(argv[wants_help ? 2 : 1]);
    if (!command)
        return EXIT_BAD_USAGE;
    return wants_help ? run(command, 2, (char *[]){argv[2], "--help", nullptr})
                      : run(command, argc - 1, argv + 1);
}
