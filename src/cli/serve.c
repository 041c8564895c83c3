#include <stdio.h>

#include "cli/cli.h"
#include "host/host.h"

constexpr int PORT_NOT_GIVEN = G_MININT;

static int serve(Cli *cli) {
    int port = PORT_NOT_GIVEN;
    const GOptionEntry options[] = {
        {"port", 'p', 0, G_OPTION_ARG_INT, &port,
         "Listen on this port, or with 0 on any free one (default: 8640 if free)", "N"},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    if (port != PORT_NOT_GIVEN && (port < 0 || port > G_MAXUINT16))
        return cli_usage_error(cli, "--port takes a number from 0 to %d", G_MAXUINT16);

    ScrimServeOptions chosen = {.shader = cli->shader_options};
    if (port != PORT_NOT_GIVEN)
        chosen.port = port ? port : SCRIM_ANY_PORT;

    host_catch_interruption();
    ScrimServer *server = scrim_server_start(cli->operand, &chosen, cli->log);
    if (!server)
        return EXIT_BAD_INPUT;
    cli_print_log(cli);
    printf("Open %s (Ctrl-C stops)\n", scrim_server_url(server));
    fflush(stdout);

    // A second one does not wait for the tuner to finish.
    host_await_interruption();
    scrim_server_stop(server);
    return EXIT_DONE;
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .operand = "[SOURCE|FOLDER]",
    .summary = "Browse the effects, edit a shader live, or preview a site",
    .examples = "  scrim serve              the catalogue\n"
                "  scrim serve aurora       match an effect to your colours\n"
                "  scrim serve my.frag      see each save at once\n"
                "  scrim serve public/      a built site\n",
    .reads_shader = true,
    .run = serve,
};
