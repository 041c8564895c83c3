// A program that uses libscrim through its installed header alone.
#include <scrim.h>
#include <stdio.h>

int main(void) {
    ScrimLog *log = scrim_log_new();
    ScrimShaderOptions options = {
        .text = "uniform vec3 tint; // = white\n"
                "void main() { gl_FragColor = vec4(tint, 1.); }",
        .settings = (const char *[]){"tint=#ff8000", NULL},
    };
    ScrimShader *shader = scrim_shader_open("flat.frag", &options, log);
    uint8_t rgba[4];
    if (!shader || !scrim_render(shader, &(ScrimScene){.width = 1, .height = 1}, rgba, log))
        return 1;
    const ScrimParameter *tint = scrim_shader_parameter(shader, 0);
    printf("%s = %s\n%d %d %d %d\n", tint->name, tint->light_text, rgba[0], rgba[1], rgba[2],
           rgba[3]);
    scrim_shader_free(shader);

    if (scrim_shader_open("broken.frag", &(ScrimShaderOptions){.text = "void main() {\n oops; }"},
                          log))
        return 1;
    printf("%s:%d\n", scrim_log_message(log, 0)->file, scrim_log_message(log, 0)->line);
    scrim_log_free(log);
    return 0;
}
