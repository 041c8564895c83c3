// Messages and progress, on standard error.
#include <stdio.h>

#include "cli/cli.h"
#include "host/host.h"

constexpr int EXCERPT_WIDTH = 120;
constexpr int BAR_WIDTH = 32;

static const char BOLD[] = "\033[1m", RED[] = "\033[1;31m", DIM[] = "\033[2m", PLAIN[] = "\033[0m";

static bool is_terminal() {
    return host_has_terminal() && g_strcmp0(host_environment("TERM"), "dumb") != 0;
}

static const char *style(const char *code) {
    const char *no_color = host_environment("NO_COLOR");
    return is_terminal() && !(no_color && *no_color) ? code : "";
}

// Control characters in the user's text must not drive the terminal.
static void print_text(const char *text) {
    for (const char *c = text; *c; c++)
        fputc(g_ascii_iscntrl(*c) && *c != '\n' ? ' ' : *c, stderr);
}

// Of a long line, only the part around the column.
static void print_excerpt(const ScrimMessage *message) {
    long length = g_utf8_strlen(message->excerpt, -1);
    long start = CLAMP(message->column - EXCERPT_WIDTH / 2, 0, MAX(0, length - EXCERPT_WIDTH));
    g_autofree char *shown =
        g_utf8_substring(message->excerpt, start, MIN(length, start + EXCERPT_WIDTH));
    fprintf(stderr, "%s%5d |%s ", style(DIM), message->line, style(PLAIN));
    print_text(shown);
    fputc('\n', stderr);
    if (message->column > 0)
        fprintf(stderr, "%s      |%s %*s%s\n", style(DIM), style(RED),
                (int)(message->column - start), "^", style(PLAIN));
}

static void print_message(const ScrimMessage *message) {
    bool is_error = message->severity == SCRIM_ERROR;
    if (message->file || is_error) {
        fputs(style(is_error ? RED : BOLD), stderr);
        print_text(message->file ? message->file : "scrim");
        if (message->line > 0)
            fprintf(stderr, ":%d", message->line);
        if (message->column > 0)
            fprintf(stderr, ":%d", message->column);
        fprintf(stderr, ":%s %s", style(PLAIN), is_error ? "" : "note: ");
    }
    print_text(message->text);
    fputc('\n', stderr);
    if (is_error && message->excerpt)
        print_excerpt(message);
}

void cli_print_log(Cli *cli) {
    if (is_terminal())
        fputs("\r\033[K", stderr);
    for (const ScrimMessage *message; (message = scrim_log_message(cli->log, cli->printed));
         cli->printed++)
        print_message(message);
    fflush(stderr);
}

static void draw_bar(void *, size_t done, size_t total) {
    g_autoptr(GString) bar = g_string_new("");
    for (size_t i = 0; i < BAR_WIDTH; i++)
        g_string_append(bar, i * total < done * BAR_WIDTH ? "█" : "░");
    fprintf(stderr, "\r%s %zu/%zu\033[K", bar->str, done, total);
    fflush(stderr);
}

void cli_show_progress(Cli *cli) {
    if (is_terminal())
        scrim_log_on_progress(cli->log, draw_bar, nullptr);
}
