#include "host/glslang.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/build_info.h>
#include <string.h>

#if GLSLANG_VERSION_MAJOR >= 12
#include <glslang/Public/resource_limits_c.h>

static void generate(glslang_program_t *program) {
    glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
    glslang_program_set_source_file(program, GLSLANG_STAGE_FRAGMENT, "shader");
    glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_FRAGMENT, &options);
}
#else
// Version 11 (Ubuntu 22.04) installs no header for this, and records no lines in its SPIR-V.
const glslang_resource_t *glslang_default_resource();

static void generate(glslang_program_t *program) {
    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_FRAGMENT);
}
#endif

static GlslangReply text_reply(GlslangOutcome outcome, const char *text) {
    return (GlslangReply){outcome, text, strlen(text)};
}

static glslang_input_t fragment_shader(const char *text) {
    glslang_initialize_process();
    return (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_FRAGMENT,
        .code = text,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
        .resource = glslang_default_resource(),
    };
}

static GlslangReply expand(const char *text) {
    glslang_input_t input = fragment_shader(text);
    glslang_shader_t *shader = glslang_shader_create(&input);
    if (!glslang_shader_preprocess(shader, &input))
        return text_reply(OUTCOME_REFUSED, glslang_shader_get_info_log(shader));
    return text_reply(OUTCOME_DONE, glslang_shader_get_preprocessed_code(shader));
}

static bool is_es_300(const char *text) {
    return strncmp(text, "#version 300 es", strlen("#version 300 es")) == 0;
}

static GlslangReply compile(const char *text) {
    // OpenGL's rules, unlike Vulkan's, keep loose uniforms as they are, with their initial values.
    // They start at ES 3.10, and glslang writes SPIR-V for ES 3.00 only under no rules.
    glslang_input_t input = fragment_shader(text);
    if (!is_es_300(text)) {
        input.client = GLSLANG_CLIENT_OPENGL;
        input.client_version = GLSLANG_TARGET_OPENGL_450;
        input.target_language = GLSLANG_TARGET_SPV;
        input.target_language_version = GLSLANG_TARGET_SPV_1_0;
    }

    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        return text_reply(OUTCOME_REFUSED, glslang_shader_get_info_log(shader));

    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (!glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT))
        return text_reply(OUTCOME_REFUSED, glslang_program_get_info_log(program));

    generate(program);
    return (GlslangReply){OUTCOME_DONE, (const char *)glslang_program_SPIRV_get_ptr(program),
                          glslang_program_SPIRV_get_size(program) * sizeof(unsigned)};
}

GlslangReply glslang_run(GlslangJob job, const char *text) {
    return job == GLSLANG_EXPAND ? expand(text) : compile(text);
}
