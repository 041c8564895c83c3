// Reading a command's options.
#include <stdio.h>
#include <string.h>

#include "base/list.h"
#include "base/suggest.h"
#include "cli/cli.h"

int cli_usage_error(const Cli *cli, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *problem = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *program =
        g_strjoin(" ", "scrim", cli->command ? cli->command->name : nullptr, nullptr);
    fprintf(stderr, "%s: %s\nSee `%s --help`.\n", program, problem, program);
    return EXIT_BAD_USAGE;
}

// GLib names the first unknown option, but does not guess what was meant.
static const char *suggest_option(Arena *arena, const Cli *cli,
                                  const GOptionEntry *const tables[2]) {
    LIST(const char *) names = {};
    for (int table = 0; table < 2; table++) {
        for (const GOptionEntry *entry = tables[table]; entry && entry->long_name; entry++)
            PUSH(arena, names, arena_format(arena, "--%s", entry->long_name));
    }
    PUSH(arena, names, nullptr);
    for (int i = 1; i < cli->argc; i++) {
        const char *typed = arena_string(arena, cli->argv[i], strcspn(cli->argv[i], "="));
        if (g_str_has_prefix(typed, "--") && !g_strv_contains(names.items, typed))
            return suggest(arena, typed, names.items);
    }
    return "";
}

static bool take_operand(Cli *cli) {
    const char *wanted = cli->command->operand;
    char **rest = cli->argv + 1 + (cli->argc > 1 && g_str_equal(cli->argv[1], "--"));
    cli->operand = wanted ? rest[0] : nullptr;
    if (wanted && wanted[0] != '[' && (!cli->operand || !cli->operand[0]))
        return !cli_usage_error(cli, "%.*s is missing", (int)strcspn(wanted, "."), wanted);
    cli->operands = rest;
    const char *extra =
        wanted && g_str_has_suffix(wanted, "...") ? nullptr : rest[cli->operand != nullptr];
    return !extra || !cli_usage_error(cli, "did not expect '%s'", extra);
}

bool cli_parse(Cli *cli, const GOptionEntry *options) {
    const Command *command = cli->command;
    gboolean exact = false;
    const GOptionEntry shader_options[] = {
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->shader_options.settings,
         "Give a parameter its default, or a texture its image or shader; repeatable", "KEY=VALUE"},
        {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->shader_options.include_folders,
         "A folder where #include also looks; repeatable", "DIR"},
        {"exact", 0, 0, G_OPTION_ARG_NONE, &exact,
         "Leave undefined operations and sine hashes as written", nullptr},
        {0},
    };
    const GOptionEntry *tables[] = {options, command->reads_shader ? shader_options : nullptr};

    g_autoptr(Arena) arena = arena_new();
    g_set_prgname(arena_format(arena, "scrim %s", command->name));
    g_autoptr(GOptionContext) context = g_option_context_new(command->operand);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context,
                                     arena_format(arena, "Examples:\n%s", command->examples));
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (tables[i])
            g_option_context_add_main_entries(context, tables[i], nullptr);
    }

    // GLib's own --help would end the process.
    gboolean wants_help = false;
    g_option_context_set_help_enabled(context, false);
    const GOptionEntry help[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", nullptr}, {}};
    g_option_context_add_main_entries(context, help, nullptr);

    g_autoptr(GError) error = nullptr;
    if (!g_option_context_parse(context, &cli->argc, &cli->argv, &error))
        return !cli_usage_error(cli, "%s%s", error->message, suggest_option(arena, cli, tables));
    if (wants_help) {
        fputs(arena_take(arena, g_option_context_get_help(context, true, nullptr)), stdout);
        cli->has_helped = true;
        return false;
    }
    cli->shader_options.exact = exact;
    for (const char *const *setting = cli->shader_options.settings; setting && *setting;
         setting++) {
        if (!strchr(*setting, '='))
            return !cli_usage_error(cli, "--set takes KEY=VALUE, not '%s'", *setting);
    }
    return take_operand(cli);
}

int cli_choose(const Cli *cli, const char *option, const char *value, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (!value || g_ascii_strcasecmp(choices[i], value) == 0)
            return i;
    }
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    cli_usage_error(cli, "%s takes one of %s, not '%s'", option, all, value);
    return -1;
}

ScrimShader *cli_open_shader(Cli *cli) {
    ScrimShader *shader = scrim_shader_open(cli->operand, &cli->shader_options, cli->log);
    cli_print_log(cli);
    return shader;
}
