// What the commands share. They do their work through scrim.h, and ask the host only about
// the process.
#pragma once

#include <glib.h>
#include <scrim.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

// One run of a command. The log is printed when the command returns, and its progress is drawn
// as a bar on a terminal.
typedef struct {
    const struct Command *command;
    int argc;
    char **argv;
    ScrimLog *log;
    const char *operand; // these three are set by cli_parse
    char **operands;     // ended by nullptr
    ScrimShaderOptions shader_options;
    bool has_helped;
    size_t printed; // messages of the log
} Cli;

typedef struct Command {
    const char *name;
    const char *operand; // "SOURCE", "[OPTIONAL]" or "SEVERAL..."; nullptr if there is none
    const char *summary;
    const char *examples;
    bool reads_shader; // takes --set and --exact
    int (*run)(Cli *cli);
} Command;

extern const Command BUILD_COMMAND, RENDER_COMMAND, TRANSLATE_COMMAND, CHECK_COMMAND,
    GALLERY_COMMAND, SERVE_COMMAND, LIST_COMMAND, NEW_COMMAND;

#define FORCE_HELP "Replace files that scrim cannot prove are its own, unedited"

// Reads the options and the operand. False after a usage error, or after --help.
// Text options are G_OPTION_ARG_FILENAME, which takes bytes as they are in any locale.
bool cli_parse(Cli *cli, const GOptionEntry *options);

// Prints a usage error and returns EXIT_BAD_USAGE.
int cli_usage_error(const Cli *cli, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The index of `value` among `choices`, which nullptr ends; 0 for nullptr; -1 after a usage error.
int cli_choose(const Cli *cli, const char *option, const char *value, const char *const *choices);

// The shader that the operand names, with --set and --exact.
ScrimShader *cli_open_shader(Cli *cli);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrimShader, scrim_shader_free)

// Prints the messages that are not yet printed, to standard error.
void cli_print_log(Cli *cli);

// Draws the log's progress as a bar, if standard error is a terminal.
void cli_show_progress(Cli *cli);
