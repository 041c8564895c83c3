#include <math.h>
#include <string.h>

#include "cli/cli.h"

// Up to four numbers between any of the separators. Returns how many, or 0.
static int parse_numbers(const char *text, const char *separators, double numbers[4]) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    int count = (int)g_strv_length(parts);
    for (int i = 0; i < count; i++) {
        char *end = nullptr;
        numbers[MIN(i, 3)] = g_ascii_strtod(parts[i], &end);
        if (i > 3 || end == parts[i] || *end)
            return 0;
    }
    return count;
}

static bool parse_pair(const char *text, const char *separators, double *first, double *second) {
    double numbers[4] = {};
    bool is_pair = parse_numbers(text, separators, numbers) == 2;
    *first = numbers[0];
    *second = numbers[1];
    return is_pair;
}

// Cuts the text at its =. The library says what is wrong with a name or a count of numbers.
static ScrimValue parse_input(char *text) {
    char *equals = strchr(text, '=');
    double numbers[4] = {};
    ScrimValue input = {.name = text,
                        .lanes = equals ? parse_numbers(equals + 1, ",", numbers) : 0};
    for (int i = 0; i < 4; i++)
        input.value[i] = (float)numbers[i];
    if (equals)
        *equals = '\0';
    return input;
}

static bool parse_size(const char *text, ScrimScene *scene) {
    double width = 0, height = 0;
    if (!parse_pair(text, "xX", &width, &height) || !(width >= 1 && height >= 1) ||
        width != floor(width) || height != floor(height))
        return false;
    scene->width = (int)fmin(width, G_MAXINT);
    scene->height = (int)fmin(height, G_MAXINT);
    return true;
}

static int render(Cli *cli) {
    g_autofree char *path = nullptr;
    g_autofree char *size = nullptr;
    g_autofree char *pointer = nullptr;
    g_autofree char *theme = nullptr;
    g_autofree char *format = nullptr;
    g_auto(GStrv) inputs = nullptr;
    gboolean loops = false, force = false;
    ScrimRenderOptions wanted = {.fps = 30};
    ScrimScene *scene = &wanted.scene;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
         "A .png, .jpg, .webp, .avif, .mp4 or .webm, or - to stream", "FILE"},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size,
         "In pixels (default: 1280x720, or the shape of the picture)", "WxH"},
        {"time", 0, 0, G_OPTION_ARG_DOUBLE, &scene->time, "The second to draw, or to start at",
         "T"},
        {"pointer", 0, 0, G_OPTION_ARG_FILENAME, &pointer, "In pixels from the top left", "X,Y"},
        {"theme", 0, 0, G_OPTION_ARG_FILENAME, &theme, "Which defaults the parameters take",
         "light|dark"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs,
         "Such as pixel_ratio=2, scroll_progress=0.8 or iMouse=90,40,90,-40", "NAME=VALUE"},
        {"duration", 0, 0, G_OPTION_ARG_DOUBLE, &wanted.duration, "Seconds of video", "S"},
        {"fps", 0, 0, G_OPTION_ARG_DOUBLE, &wanted.fps, "Frames a second (default: 30)", "N"},
        {"loop", 0, 0, G_OPTION_ARG_NONE, &loops,
         "Blend the end into the start, for a seamless loop", nullptr},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
         "In place of the extension; rgba is raw frames", "FORMAT"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, FORCE_HELP, nullptr},
        {0},
    };
    if (!cli_parse(cli, options))
        return EXIT_BAD_USAGE;
    if (!path)
        return cli_usage_error(cli, "say where to write, with -o FILE");
    if (size && !parse_size(size, scene))
        return cli_usage_error(cli, "--size takes whole pixels such as 1920x1080, not '%s'", size);
    if (pointer && !parse_pair(pointer, ",", &scene->pointer_x, &scene->pointer_y))
        return cli_usage_error(cli, "--pointer takes pixels such as 640,360, not '%s'", pointer);
    if (!(wanted.fps > 0))
        return cli_usage_error(cli, "--fps takes a number above 0");
    int is_dark = cli_choose(cli, "--theme", theme, (const char *[]){"light", "dark", nullptr});
    if (is_dark < 0)
        return EXIT_BAD_USAGE;

    scene->input_count = inputs ? g_strv_length(inputs) : 0;
    g_autofree ScrimValue *values = g_new(ScrimValue, scene->input_count);
    for (size_t i = 0; i < scene->input_count; i++)
        values[i] = parse_input(inputs[i]);
    scene->inputs = values;
    scene->has_pointer = pointer != nullptr;
    scene->is_dark = is_dark;
    wanted.format = format;
    wanted.loops = loops;
    wanted.force = force;
    if (scrim_render_problem(path, &wanted))
        return cli_usage_error(cli, "%s", scrim_render_problem(path, &wanted));

    g_autoptr(ScrimShader) shader = cli_open_shader(cli);
    return shader && scrim_render_file(shader, path, &wanted, cli->log) ? EXIT_DONE
                                                                        : EXIT_BAD_INPUT;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .operand = "SOURCE",
    .summary = "Draw a picture or a video, with no GPU",
    .examples = "  scrim render clouds -o clouds.png --size 1920x1080 --theme dark\n"
                "  scrim render aurora -o aurora.mp4 --duration 12 --loop\n"
                "  scrim render my.frag --duration 2 --format rgba -o - | other-program\n",
    .reads_shader = true,
    .run = render,
};
