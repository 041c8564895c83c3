// Turns Shadertoy's dialect, GLSL ES 1.00 and 3.00 and desktop GLSL into GLSL 4.
#include "read/glsl/unit.h"

const Provided PROVIDED[] = {
    {"iResolution", "uniform vec3", nullptr},
    {"iTime", "uniform float", nullptr},
    {"iGlobalTime", "uniform float", nullptr},
    {"iTimeDelta", "uniform float", nullptr},
    {"iFrame", "uniform int", nullptr},
    {"iFrameRate", "uniform float", nullptr},
    {"iMouse", "uniform vec4", nullptr},
    {"iDate", "uniform vec4", nullptr},
    {"iSampleRate", "uniform float", nullptr},
    {"iChannel0", "uniform sampler2D", nullptr},
    {"iChannel1", "uniform sampler2D", nullptr},
    {"iChannel2", "uniform sampler2D", nullptr},
    {"iChannel3", "uniform sampler2D", nullptr},
    {"iChannelTime", "uniform float[4]", nullptr},
    {"iChannelResolution", "uniform vec3[4]", nullptr},
    {"gl_FragColor", "out vec4", ESCAPE "fragColor"},
    {"gl_FragData", "out vec4[1]", ESCAPE "fragData"},
    {"gl_TexCoord", "in vec4[1]", ESCAPE "texCoord"},
    {0},
};

// Older names of built-in functions.
static const struct {
    const char *old, *current;
} RENAMED[] = {
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DProjLod", "textureProjLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DGradARB", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"textureCube", "texture"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"texture3D", "texture"},
};

// Words that some dialect leaves to authors but GLSL 4 does not, then glslang's names for its
// own temporaries.
static const char TAKEN[] =
    "active buffer centroid coherent common double filter fixed flat half input layout long "
    "noperspective output packed partition patch precise readonly resource restrict sample shared "
    "short smooth subroutine superp uint uvec2 uvec3 uvec4 volatile writeonly dmat2 dmat3 dmat4 "
    "dvec2 dvec3 dvec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 image1D "
    "image2D image3D imageCube imageBuffer param indexable";

static const char SHADERTOY_MAIN[] = "void main() { mainImage(%s, gl_FragCoord.xy); }";

static int find_token(const Unit *unit, const char *text, int from) {
    for (int i = from; i < unit->tokens.count; i++)
        if (token_is(unit, i, text))
            return i;
    return NO_TOKEN;
}

static void respell(Unit *unit, const char *text, const char *spelling) {
    for (int i = 0; (i = find_token(unit, text, i)) != NO_TOKEN; i++)
        unit->tokens.items[i].spelling = spelling;
}

static const Declaration *find_function(const Unit *unit, const char *name) {
    const Declaration *found = g_hash_table_lookup(unit->globals, name);
    return found && found->what == DECLARES_FUNCTION && found->value != NO_TOKEN ? found : nullptr;
}

// Moves a name of the author's out of the way, but not calls of a built-in function of that name.
static void escape(Unit *unit, const char *name) {
    const Declaration *global = g_hash_table_lookup(unit->globals, name);
    bool is_callable = global && global->what != DECLARES_VARIABLE;
    const char *escaped = arena_format(unit->arena, ESCAPE "%s", name);
    for (int i = 0; (i = find_token(unit, name, i)) != NO_TOKEN; i++)
        if (is_callable || !token_is(unit, i + 1, "("))
            unit->tokens.items[i].spelling = escaped;
}

static void modernize(Unit *unit) {
    EACH (declaration, unit->declarations) {
        const Token *name = &unit->tokens.items[declaration->name];
        if (name->spelling == name->text && token_is_among(unit, declaration->name, TAKEN))
            escape(unit, name->text);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(RENAMED); i++) {
        if (find_token(unit, RENAMED[i].old, 0) == NO_TOKEN || find_function(unit, RENAMED[i].old))
            continue;
        escape(unit, RENAMED[i].current);
        respell(unit, RENAMED[i].old, RENAMED[i].current);
    }
    respell(unit, "varying", "in");
}

// Everything has full precision, and scrim lays the uniforms out itself.
static void drop_qualifiers(Unit *unit) {
    Token *tokens = unit->tokens.items;
    for (int i = 0; i < unit->tokens.count; i++) {
        if (token_is_among(unit, i, "highp mediump lowp"))
            tokens[i].spelling = token_is(unit, i - 1, "precision") ? "highp" : "";
        if (token_is(unit, i - 1, "layout") && token_is(unit, tokens[i].partner + 1, "uniform"))
            for (int dropped = i - 1; dropped <= tokens[i].partner; dropped++)
                tokens[dropped].spelling = "";
    }
}

static void provide(Unit *unit) {
    unit->provided = arena_text(unit->arena);
    for (const Provided *each = PROVIDED; each->name; each++) {
        const char *spelling = each->spelling ? each->spelling : each->name;
        respell(unit, each->name, spelling);
        if (find_token(unit, each->name, 0) != NO_TOKEN &&
            !g_hash_table_contains(unit->globals, each->name))
            g_string_append_printf(unit->provided, "%s %s; ", each->type, spelling);
    }
    // Shadertoy declares it ahead, so that mainVR may call it from above.
    int first = find_token(unit, "mainImage", 0);
    if (first != NO_TOKEN && !token_is(unit, first - 1, "void") && find_function(unit, "mainImage"))
        g_string_append(unit->provided, "void mainImage(out vec4, vec2); ");
    // Shadertoy's aid to debugging, which does nothing in a finished shader.
    if (find_token(unit, "st_assert", 0) != NO_TOKEN && !find_function(unit, "st_assert"))
        g_string_append(unit->provided,
                        "void st_assert(bool b) {} void st_assert(bool b, int i) {}");
}

static bool refuse_need(const Unit *unit, int token, const char *need) {
    return log_error(unit->log, token_locate(unit, token),
                     "'%s' needs %s, which scrim does not support", token_text(unit, token), need);
}

static bool check_needs(const Unit *unit) {
    EACH (variable, unit->declarations)
        if (token_is_among(unit, variable->type, "samplerExternalOES samplerVideoWEBGL"))
            return refuse_need(unit, variable->type, "video");
    return true;
}

static bool refuse_without_entry(const Unit *unit) {
    const Declaration *sound = find_function(unit, "mainSound");
    if (sound)
        return refuse_need(unit, sound->name, "audio");
    return log_error(unit->log, (Location){unit->source->file, 1, 0},
                     "no entry point: expected 'void main()' or "
                     "'void mainImage(out vec4 fragColor, in vec2 fragCoord)'");
}

static bool read_declarations(Unit *unit, const char *epilogue) {
    if (!unit_read_tokens(unit, epilogue))
        return false;
    unit_find_declarations(unit);
    return true;
}

static bool find_entry(Unit *unit) {
    const Declaration *main = find_function(unit, "main"),
                      *image = find_function(unit, "mainImage");
    unit->is_shadertoy = image != nullptr;
    // The shortest shaders make mainImage a macro, which the wrapper has to expand.
    if (!main && !image &&
        g_regex_match_simple("#\\s*define\\s+mainImage\\b", unit->source->text, G_REGEX_RAW, 0)) {
        if (!read_declarations(unit, arena_format(unit->arena, SHADERTOY_MAIN, "gl_FragColor")))
            return false;
        unit->is_shadertoy = true;
        main = find_function(unit, "main");
    }
    if (!main && !image)
        return refuse_without_entry(unit);
    unit->entry = main ? main->name : image->name;
    unit->wrapper = main ? ""
                         : arena_format(unit->arena, "out vec4 " ESCAPE "color; %s",
                                        arena_format(unit->arena, SHADERTOY_MAIN, ESCAPE "color"));
    return true;
}

bool unit_read(Unit *unit) {
    if (!read_declarations(unit, "") || !check_needs(unit) || !find_entry(unit) ||
        !unit_check_size(unit))
        return false;
    modernize(unit);
    drop_qualifiers(unit);
    provide(unit);
    unit_mark_declarations(unit);
    return true;
}
